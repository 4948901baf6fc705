/** Serial. Gives one creature an order that has been found good. */

import { clamp } from '../../engine/math/units.ts';
import { NOBODY, NONE, resetRows } from '../../engine/tables/table.ts';
import { propsIn } from '../../engine/terrain/props.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { dropDeferred, endOrder, reportOrder } from '../bands/order-status.ts';
import { distanceTo, radiusOf } from '../perception/distances.ts';
import { dropRoute } from '../routing/route.ts';
import { Sneak } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import { shelterNear } from '../state/lookup.ts';
import {
  DEFERRED_NAMES,
  isAttack,
  type ORDER_NAMES,
  OrderStatus,
  Outcome,
  Style,
  TASK_NAMES,
  Task,
  taskOfDeferred,
  verbOfDeferred,
} from '../state/order-codes.ts';
import { DEFERRED_COLUMNS, DEFERRED_SLOTS } from '../state/side-tables.ts';
import type { World } from '../state/world.ts';

export type Verb = (typeof ORDER_NAMES)[number];

export interface Command extends Point {
  serial: number;
  verb: Verb;
  /** None for a stance, a weapon or a target. */
  task: Task;
  subject: Creature;
}

/** Which of the rows for deferred orders it takes. A newer order of a kind replaces an older one. */
function kindOf({ verb, task }: Command): number {
  if (verb === 'designate') return 3;
  return task !== Task.None ? 0 : verb === 'stealth' || verb === 'no-stealth' ? 1 : 2;
}

/** The point that a task sets out for: where its subject, point, tree or shelter is, or else where the doer stands. */
function placeFor(world: World, me: Creature, { verb, task, x, z, subject }: Command): Point {
  const { creatures, terrain, settings, shelters } = world;
  const here = { x: creatures.x[me], z: creatures.z[me] };
  if (subject !== NOBODY) return { x: creatures.x[subject], z: creatures.z[subject] };
  if (verb === 'goto')
    return {
      x: clamp(x, radiusOf(world, me), terrain.width - radiusOf(world, me)),
      z: clamp(z, radiusOf(world, me), terrain.depth - radiusOf(world, me)),
    };
  if (task === Task.Climb) return treeFor(world, me) ?? here;
  const shelter = task === Task.Shelter ? shelterNear(world, here.x, here.z, settings.shelterRange) : NONE;
  return shelter === NONE ? here : { x: shelters.x[shelter], z: shelters.z[shelter] };
}

export function treeFor(world: World, me: Creature): Point | undefined {
  const range = world.settings.treeRange;
  const [x, z] = [world.creatures.x[me], world.creatures.z[me]];
  const distanceOf = (tree: Point) => distanceTo(world, me, tree.x, tree.z);
  const trees = propsIn(world.terrain, { x0: x - range, z0: z - range, x1: x + range, z1: z + range }).filter(
    (tree) => tree.kind === 'tree' && distanceOf(tree) <= range,
  );
  return trees.sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}

function startTask(world: World, me: Creature, command: Command): void {
  const { orders, creatures } = world;
  const entry = creatures.orders[me];
  const subject = isAttack(command.task) && command.subject === NOBODY ? orders.designated[entry] : command.subject;
  const { x, z } = placeFor(world, me, { ...command, subject });
  endOrder(world, entry, 'replaced', 'new-order');
  orders.task[entry] = command.task;
  orders.serial[entry] = command.serial;
  orders.status[entry] = OrderStatus.Active;
  orders.outcome[entry] = Outcome.None;
  orders.subject[entry] = subject;
  orders.x[entry] = x;
  orders.z[entry] = z;
  orders.arrived[entry] = 0;
  orders.worked[entry] = 0;
  orders.sightedAt[entry] = world.tick;
  creatures.lookAt[me] = world.tick;
  dropRoute(world, me);
  if (isAttack(command.task)) orders.designated[entry] = subject;
  if (command.task === Task.Attack) creatures.sneak[me] = Sneak.Off;
  if (command.task === Task.StealthAttack) creatures.sneak[me] ||= Sneak.Hidden;
}

function carryOut(world: World, me: Creature, command: Command): void {
  const { orders, creatures } = world;
  const entry = creatures.orders[me];
  const { verb, subject } = command;
  if (verb === 'designate') {
    orders.designated[entry] = subject;
    creatures.lookAt[me] = world.tick;
    // An attack that is under way goes after the new target from where that is now.
    if (isAttack(orders.task[entry])) [orders.x[entry], orders.z[entry]] = [creatures.x[subject], creatures.z[subject]];
  } else if (command.task !== Task.None) {
    startTask(world, me, command);
    return;
  } else if (verb === 'stealth') creatures.sneak[me] ||= Sneak.Hidden;
  else if (verb === 'no-stealth') creatures.sneak[me] = Sneak.Off;
  else orders.style[entry] = verb === 'hand-weapon' ? Style.Hand : Style.Missile;
  reportOrder(world, entry, 'done', 'finished', command.serial);
}

export function command(world: World, me: Creature, given: Command, onSignal: boolean): void {
  const { deferred } = world;
  const entry = world.creatures.orders[me];
  if (!onSignal) {
    // The older order ends before the newer is accepted.
    if (kindOf(given) === 0) endOrder(world, entry, 'replaced', 'new-order');
    reportOrder(world, entry, 'accepted', undefined, given.serial);
    carryOut(world, me, given);
    return;
  }
  const row = entry * DEFERRED_SLOTS + kindOf(given);
  dropDeferred(world, entry, 'replaced', 'new-order', kindOf(given));
  reportOrder(world, entry, 'accepted', undefined, given.serial);
  deferred.serial[row] = given.serial;
  deferred.order[row] = DEFERRED_NAMES.indexOf(given.verb === 'act' ? TASK_NAMES[given.task] : given.verb);
  deferred.x[row] = given.x;
  deferred.z[row] = given.z;
  deferred.subject[row] = given.subject;
}

/** In the order in which they were given. */
export function release(world: World, me: Creature): void {
  const { deferred } = world;
  const first = world.creatures.orders[me] * DEFERRED_SLOTS;
  const rows = Array.from({ length: DEFERRED_SLOTS }, (_, kind) => first + kind).filter(
    (row) => deferred.serial[row] !== 0,
  );
  for (const row of rows.sort((a, b) => deferred.serial[a] - deferred.serial[b])) {
    carryOut(world, me, {
      serial: deferred.serial[row],
      verb: verbOfDeferred(deferred.order[row]),
      task: taskOfDeferred(deferred.order[row]),
      x: deferred.x[row],
      z: deferred.z[row],
      subject: deferred.subject[row],
    });
  }
  resetRows(DEFERRED_COLUMNS, deferred, first, first + DEFERRED_SLOTS);
}

export function standDown(world: World, me: Creature): void {
  const { orders, creatures } = world;
  const entry = creatures.orders[me];
  endOrder(world, entry, 'replaced', 'as-you-were');
  dropDeferred(world, entry, 'replaced', 'as-you-were');
  orders.task[entry] = Task.None;
  orders.subject[entry] = NOBODY;
  orders.designated[entry] = NOBODY;
  orders.style[entry] = Style.Best;
  creatures.sneak[me] = Sneak.Off;
}
