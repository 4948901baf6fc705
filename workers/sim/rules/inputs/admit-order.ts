/** Serial. Checks an order whole before any of it is applied, so a rejected one changes nothing. */

import { FOOT, POINT } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { isFitSubject, priceOf } from '../bands/activities.ts';
import { reportOrder } from '../bands/order-status.ts';
import { holdsAnOrder } from '../decisions/conditions/orders.ts';
import { distanceTo } from '../perception/distances.ts';
import { isPerson } from '../perception/sides.ts';
import { mayTarget } from '../perception/targets.ts';
import type { Creature } from '../state/creatures.ts';
import { ACTIVITY_NAMES, isActivity, isAttack, ORDER_NAMES, TASK_NAMES, Task } from '../state/order-codes.ts';
import type { World } from '../state/world.ts';
import { addressees, closestKnown, isInParty, namedTarget, pointOf } from './addressing.ts';
import { AT_ONCE } from './at-once.ts';
import { type Command, command, treeFor, type Verb } from './commands.ts';
import { isRejection, type OrderInput, type Rejection, reject, type Verdict } from './inputs.ts';

const NEEDS_SUBJECT = [Task.Butcher, Task.Talk, Task.Hire, Task.Recruit, Task.Subdue, Task.Capture, Task.Feed];

const WHAT_FITS: Partial<Record<Task, string>> = {
  [Task.Butcher]: 'a carcass',
  [Task.Talk]: 'a neutral person or an ally',
  [Task.Hire]: 'a neutral person',
  [Task.Recruit]: 'a neutral person or a hired warrior',
  [Task.Subdue]: 'a wild animal',
  [Task.Capture]: 'a subdued or staked animal',
  [Task.Feed]: 'a captive that is staked, or led by the band',
  [Task.Follow]: 'someone in the party',
};

function checkWords({ do: verb, activity }: OrderInput): Rejection | null {
  const quoted = (word: string | undefined) => JSON.stringify(word?.slice(0, 64));
  if (!ORDER_NAMES.some((name) => name === verb))
    return reject('unknown-order', `There is no order ${quoted(verb)}. Use one of: ${ORDER_NAMES.join(', ')}.`);
  if (verb !== 'act' || ACTIVITY_NAMES.some((name) => name === activity)) return null;
  return reject('unknown-activity', `"act" needs an "activity", one of: ${ACTIVITY_NAMES.join(', ')}.`);
}

/** The target named, else the fitting one closest to the point given, else for an activity the one closest to the doer. */
function subjectOf(
  world: World,
  order: OrderInput,
  task: Task,
  point: Point | null,
  doer: Creature,
): Creature | Rejection {
  const { creatures, settings } = world;
  const kind = order.do === 'designate' ? Task.Attack : task;
  if (kind === Task.Follow) {
    const leader = addressees(
      world,
      { ...order, to: [order.target ?? creatures.id[world.bands.lead[order.band]]] },
      (me) => isInParty(world, me),
    );
    return isRejection(leader) ? leader : leader[0];
  }
  const isNeeded = order.do === 'designate' || NEEDS_SUBJECT.includes(task);
  if (!isNeeded && (!isAttack(kind) || (order.target === undefined && !point))) return NOBODY;
  const wanted = WHAT_FITS[kind] ?? 'a living creature that the band may fight';
  const fits = (other: Creature) => isFitSubject(world, doer, kind, other);
  if (order.target !== undefined) {
    const named = namedTarget(world, order, order.target);
    return isRejection(named) || fits(named)
      ? named
      : reject('wrong-target', `${JSON.stringify(order.target)} is not ${wanted}.`);
  }
  if (!point && order.do === 'designate')
    return reject('needs-target', 'designate needs a "target", or a point to look by.');
  const isCandidate = (other: Creature) => fits(other) && (isActivity(kind) || mayTarget(world, doer, other));
  const closest = closestKnown(
    world,
    order,
    point ?? { x: creatures.x[doer], z: creatures.z[doer] },
    point ? settings.designateRange : settings.sightRange,
    isCandidate,
  );
  return closest === NOBODY ? reject('no-target', `The band does not see ${wanted} there.`) : closest;
}

/** Why this creature cannot take the order, if it cannot. */
function objection(world: World, me: Creature, { verb, task, x, z, subject }: Command): Rejection | null {
  const { id, owner, band } = world.creatures;
  const { orderedLeash, treeRange } = world.settings;
  if (subject === me) return reject('self', `${id[me]} cannot be its own target.`);
  if (isActivity(task) && !isPerson(world, me))
    return reject('cannot', `${id[me]} is an animal, and only people do activities.`);
  if (task === Task.Climb && !treeFor(world, me))
    return reject('no-tree', `There is no tree within ${treeRange / FOOT} ft of ${id[me]}.`);
  if (world.bands.meat[band[me]] < priceOf(world, task))
    return reject(
      'no-meat',
      `That takes ${priceOf(world, task) / POINT} meat, and the band has ${world.bands.meat[band[me]] / POINT}.`,
    );
  if (verb === 'goto' && owner[me] !== NOBODY && distanceTo(world, owner[me], x, z) > orderedLeash) {
    return reject('leash', `The point is more than ${orderedLeash / FOOT} ft from the owner of ${id[me]}.`);
  }
  return null;
}

function accept(world: World, serial: number, party: Creature[]): Verdict {
  world.totals.lastOrder[0] = serial;
  return { status: 'accepted', order: serial, creatures: party.map((me) => world.creatures.id[me]) };
}

function giveToEach(world: World, order: OrderInput, serial: number, party: Creature[]): Verdict {
  const verb = order.do as Verb;
  const point = pointOf(world, order);
  if (isRejection(point)) return point;
  if (verb === 'goto' && !point) return reject('needs-point', 'goto needs a point: give "at": [x, z], or a "ray".');
  const name = verb === 'act' ? order.activity : verb === 'wait' ? 'goto' : verb;
  const task: Task = Math.max(Task.None, (TASK_NAMES as readonly unknown[]).indexOf(name));
  const subject = subjectOf(world, order, task, point, party[0]);
  if (isRejection(subject)) return subject;
  const given = { serial, verb, task, subject, x: point?.x ?? 0, z: point?.z ?? 0 };
  // An order to everyone goes to those who can take it. One who is named must be able to.
  const objections = party.map((me) => objection(world, me, given));
  const able = party.filter((_, index) => objections[index] === null);
  const refusal = objections.find((found) => found !== null);
  if (refusal && (able.length === 0 || Array.isArray(order.to))) return refusal;
  for (const me of able) command(world, me, given, order.onSignal === true);
  return accept(world, serial, able);
}

export function admitOrder(world: World, order: OrderInput): Verdict {
  const wrong = checkWords(order);
  if (wrong) return wrong;
  if (world.bands.lead[order.band] === NOBODY) return reject('no-party', 'No member of the band is alive.');
  const carries = order.do === 'signal' || order.do === 'as-you-were';
  const party = addressees(world, order, (me) => isInParty(world, me) || (carries && holdsAnOrder(world, me)));
  if (isRejection(party)) return party;
  if (party.length === 0) return reject('no-party', 'The order is to nobody.');

  const serial = world.totals.lastOrder[0] + 1;
  const deed = AT_ONCE.get(order.do === 'act' ? (order.activity ?? '') : order.do);
  if (!deed) return giveToEach(world, order, serial, party);
  if (order.onSignal) return reject('cannot-wait', 'This order cannot wait for the signal.');
  const doers = deed(world, order, party);
  if (isRejection(doers)) return doers;
  for (const status of ['accepted', 'done'] as const) {
    for (const me of doers)
      reportOrder(world, world.creatures.orders[me], status, status === 'done' ? 'finished' : undefined, serial);
  }
  return accept(world, serial, doers);
}
