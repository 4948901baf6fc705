import { POINT } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { type Command, type OrderKind, priceOf } from '../bands/define-order.ts';
import { prepareForOrder } from '../bands/order-entries.ts';
import { ACTIVITY_NAMES, ORDER_NAMES, ORDERS } from '../bands/order-list.ts';
import { reportOrder } from '../bands/order-status.ts';
import { holdsAnOrder } from '../decisions/conditions/orders.ts';
import { isPerson } from '../perception/sides.ts';
import { mayTarget } from '../perception/targets.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { addressees, closestKnown, isInParty, namedTarget, pointOf } from './addressing.ts';
import { giveCommand } from './commands.ts';
import { GAME, isRejection, type OrderInput, type Rejection, reject, type Verdict } from './inputs.ts';

/** Serial. Checks an order whole before any of it is applied, so a rejected one changes nothing. */

const PLAIN_ORDERS = new Map(ORDERS.slice(1).flatMap((kind) => (kind.traits.isActivity ? [] : [[kind.name, kind]])));

export function kindOfOrder({ do: verb, activity }: OrderInput): OrderKind | Rejection {
  const plain = PLAIN_ORDERS.get(verb);
  if (plain) return plain;
  if (!ORDER_NAMES.includes(verb))
    return reject(
      'unknown-order',
      `There is no order ${JSON.stringify(verb.slice(0, 64))}. Use one of: ${ORDER_NAMES.join(', ')}.`,
    );
  const kind = ORDERS.find(({ name, traits }) => traits.isActivity && name === activity);
  return kind ?? reject('unknown-activity', `"act" needs an "activity", one of: ${ACTIVITY_NAMES.join(', ')}.`);
}

/** The target named, else the fitting one closest to the point given, else as the order's kind says. */
function subjectOf(
  world: World,
  order: OrderInput,
  kind: OrderKind,
  point: Point | null,
  doer: Creature,
): Creature | Rejection {
  const { creatures, settings } = world;
  const wanted = kind.subject;
  if (!wanted) return NOBODY;
  if (wanted.otherwise === 'lead' && order.band !== GAME) {
    const to = [order.target ?? creatures.id[world.bands.lead[order.band]]];
    const leader = addressees(world, { ...order, to }, (me) => isInParty(world, me));
    return isRejection(leader) ? leader : leader[0];
  }
  if (order.target !== undefined) {
    const named = namedTarget(world, order, order.target);
    return isRejection(named) || wanted.fits(world, doer, named)
      ? named
      : reject('wrong-target', `${JSON.stringify(order.target)} is not ${wanted.says}.`);
  }
  if (!point && wanted.otherwise === 'none') return NOBODY;
  if (!point && wanted.otherwise !== 'closest')
    return reject('needs-target', `${kind.name} needs a "target", or a point to look by.`);
  const closest = closestKnown(
    world,
    order,
    point ?? { x: creatures.x[doer], z: creatures.z[doer] },
    point ? settings.designateRange : settings.sightRange,
    (other) => wanted.fits(world, doer, other) && (kind.traits.isActivity || mayTarget(world, doer, other)),
  );
  return closest === NOBODY ? reject('no-target', `The band does not see ${wanted.says} there.`) : closest;
}

/** Why this creature cannot take the order, if it cannot. */
function objection(world: World, me: Creature, command: Command): Rejection | null {
  const { id, band } = world.creatures;
  const { kind, subject } = command;
  const [price, meat] = [priceOf(world, kind), world.bands.meat[band[me]]];
  if (subject === me) return reject('self', `${id[me]} cannot be its own target.`);
  if (kind.traits.isActivity && !isPerson(world, me))
    return reject('cannot', `${id[me]} is an animal, and only people do activities.`);
  if (meat < price) return reject('no-meat', `That takes ${price / POINT} meat, and the band has ${meat / POINT}.`);
  return kind.objection?.(world, me, command) ?? null;
}

function accept(world: World, serial: number, party: Creature[]): Verdict {
  world.totals.lastOrder[0] = serial;
  return { status: 'accepted', order: serial, creatures: party.map((me) => world.creatures.id[me]) };
}

function giveToEach(world: World, order: OrderInput, kind: OrderKind, serial: number, party: Creature[]): Verdict {
  const point = pointOf(world, order);
  if (isRejection(point)) return point;
  if (kind.needsPoint && !point)
    return reject('needs-point', `${kind.name} needs a point: give "at": [x, z], or a "ray".`);
  const subject = subjectOf(world, order, kind, point, party[0]);
  if (isRejection(subject)) return subject;
  const site = kind.locate?.(world, order, party[0], point) ?? point ?? { x: 0, z: 0 };
  if (isRejection(site)) return site;
  const given = { serial, kind, subject, ...site };
  // An order to everyone goes to those who can take it. One who is named must be able to.
  const objections = party.map((me) => objection(world, me, given));
  const able = party.filter((_, index) => objections[index] === null);
  const refusal = objections.find((found) => found !== null);
  if (refusal && (able.length === 0 || Array.isArray(order.to))) return refusal;
  for (const me of able) {
    prepareForOrder(world, me);
    giveCommand(world, me, given, order.onSignal === true);
  }
  return accept(world, serial, able);
}

export function admitOrder(world: World, order: OrderInput): Verdict {
  const kind = kindOfOrder(order);
  if (isRejection(kind)) return kind;
  if (world.bands.lead[order.band] === NOBODY) return reject('no-party', 'No member of the band is alive.');

  const party = addressees(
    world,
    order,
    (me) => isInParty(world, me) || (kind.reachesAll === true && holdsAnOrder(world, me)),
  );
  if (isRejection(party)) return party;
  if (party.length === 0) return reject('no-party', 'The order is to nobody.');
  const verdict = giveOrder(world, order, kind, party);
  if (!isRejection(verdict)) world.bands.wasOrdered[order.band] = 1;
  return verdict;
}

/** For a party that can be reached. */
export function giveOrder(world: World, order: OrderInput, kind: OrderKind, party: Creature[]): Verdict {
  const serial = world.totals.lastOrder[0] + 1;
  if (!kind.atOnce) return giveToEach(world, order, kind, serial, party);
  if (order.onSignal) return reject('cannot-wait', 'This order cannot wait for the signal.');
  for (const me of party) prepareForOrder(world, me);
  const meatOfBand = () => (order.band === GAME ? 0 : world.bands.meat[order.band]);
  const meatBefore = meatOfBand();
  const doers = kind.atOnce(world, order, party, ORDERS);
  if (isRejection(doers)) return doers;
  const { orders } = world.creatures;
  const paid = meatBefore - meatOfBand();
  for (const me of doers) reportOrder(world, orders[me], 'accepted', undefined, serial);
  for (const me of doers)
    reportOrder(world, orders[me], 'done', 'finished', serial, { gained: 0, paid: me === doers[0] ? paid : 0 });
  return accept(world, serial, doers);
}
