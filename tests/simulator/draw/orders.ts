import { ACTIVITY_NAMES, ORDER_NAMES } from '../../../workers/sim/rules/bands/order-list.ts';

const withRole =
  (...roles) =>
  ({ alive, role }) =>
    alive && roles.includes(role);

/** Whom an order or an activity is likely to be accepted for. */
const FITTING = {
  follow: withRole('member', 'companion', 'pet'),
  attack: ({ alive, band }) => alive && band === null,
  'stealth-attack': ({ alive, band }) => alive && band === null,
  designate: ({ alive }) => alive,
  butcher: ({ alive }) => !alive,
  talk: withRole('neutral', 'companion', 'warrior'),
  hire: withRole('neutral', 'warrior'),
  recruit: withRole('neutral', 'warrior'),
  subdue: withRole('wild'),
  capture: withRole('subdued', 'captured'),
  feed: withRole('captured'),
  stake: withRole('captured'),
};

const AT_ONCE = ['as-you-were', 'signal', 'lead', 'name'];

function drawPoint(chance, arena, { x, y, z }) {
  if (chance.oneIn(8))
    return { ray: { from: [x, y + 50, z], direction: [chance.figure(-2, 2), -1, chance.figure(-2, 2)] } };
  return { at: arena.pointNear(chance, [x, z], chance.pick([10, 60, 300, 3000])) };
}

/** Mostly one that makes sense for the band as it stands, and now and then one that is aimed at anybody. */
export function drawOrder(chance, arena, creatures, band) {
  const side = creatures.filter((creature) => creature.alive && creature.band === band);
  const doer = chance.pick(side.length === 0 || chance.oneIn(30) ? creatures : side);
  if (!doer) return { do: 'wait' };
  const verb = chance.oneIn(3) ? 'act' : chance.pick(ORDER_NAMES);
  const activity = verb === 'act' ? chance.pick(ACTIVITY_NAMES) : undefined;
  const fits = FITTING[activity ?? verb];
  const apart = ({ x, z }) => Math.hypot(x - doer.x, z - doer.z);
  const nearest = fits ? creatures.filter(fits).sort((a, b) => apart(a) - apart(b)) : [];
  const target = chance.oneIn(20) ? chance.pick(creatures) : nearest[chance.below(3)];
  return {
    do: verb,
    activity,
    ...(verb === 'name' && { name: chance.pick(['Ana', 'Bo', '"Å\\']) }),
    to: verb !== 'lead' && chance.oneIn(4) ? 'all' : [doer.name ?? doer.id],
    target: target?.id,
    ...(activity === 'track' && chance.oneIn(2) && { sign: `s${chance.between(1, 12)}` }),
    ...(['camp', 'loot'].includes(activity) && chance.oneIn(3) && drawPoint(chance, arena, doer)),
    ...((verb === 'goto' || (verb === 'designate' && !target)) && drawPoint(chance, arena, doer)),
    onSignal: !AT_ONCE.includes(verb) && chance.oneIn(8),
  };
}
