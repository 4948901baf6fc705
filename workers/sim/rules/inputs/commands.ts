import { NEVER, NOBODY } from '../../engine/tables/table.ts';
import { type Command, SLOTS } from '../bands/define-order.ts';
import { dropDeferred, endOrder, reportOrder } from '../bands/order-status.ts';
import { taskOf } from '../decisions/conditions/orders.ts';
import { redirect } from '../routing/route.ts';
import { lookNow } from '../state/due.ts';
import { codeOf } from '../state/stored-names.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { OrderStatus, Outcome } from '../state/tables/order-codes.ts';
import { DEFERRED_SLOTS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';

/** Serial. Gives one creature an order that has been found good. */

/** For an attack that names no target: the designated one, else the one that it is already attacking. */
function foeAtHand(world: World, me: Creature): Creature {
  const { designated, subject } = world.orders;
  const entry = world.creatures.orders[me];
  return designated[entry] === NOBODY && taskOf(world, me).attacks ? subject[entry] : designated[entry];
}

function startTask(world: World, me: Creature, command: Command): void {
  const { orders, creatures } = world;
  const { kind } = command;
  const entry = creatures.orders[me];
  const subject = kind.traits.attacks && command.subject === NOBODY ? foeAtHand(world, me) : command.subject;
  const near = subject === NOBODY ? me : subject;
  const { x, z } = kind.locate
    ? command
    : (kind.place?.(world, me, command) ?? { x: creatures.x[near], z: creatures.z[near] });
  const task = codeOf(world.rulebook.names, 'order', kind.becomes ?? kind.name);
  // An order that is only repeated loses none of its progress.
  if (task !== orders.task[entry] || subject !== orders.subject[entry])
    orders.worked[entry] = creatures.futileFor[me] = 0;
  creatures.ignoreUntil[me] = NEVER;
  endOrder(world, entry, 'replaced', 'new-order');
  orders.task[entry] = task;
  orders.serial[entry] = command.serial;
  orders.status[entry] = OrderStatus.Active;
  orders.outcome[entry] = Outcome.None;
  orders.subject[entry] = subject;
  orders.x[entry] = x;
  orders.z[entry] = z;
  orders.sign[entry] = command.sign ?? 0;
  orders.arrived[entry] = orders.waits[entry] = 0;
  orders.gained[entry] = orders.paid[entry] = 0;
  orders.sightedAt[entry] = world.tick;
  lookNow(world, me);
  redirect(world, me, x, z);
  if (kind.traits.attacks) orders.designated[entry] = subject;
}

export function carryOut(world: World, me: Creature, command: Command): void {
  if (command.kind.slot === 'task') startTask(world, me, command);
  else reportOrder(world, world.creatures.orders[me], 'done', 'finished', command.serial);
  command.kind.start?.(world, me, command);
}

export function giveCommand(world: World, me: Creature, command: Command, onSignal: boolean): void {
  const { deferred } = world;
  const entry = world.creatures.orders[me];
  const row = entry * DEFERRED_SLOTS + SLOTS.indexOf(command.kind.slot);
  // The older order ends before the newer is accepted.
  if (onSignal) dropDeferred(world, row, 'replaced', 'new-order');
  else if (command.kind.slot === 'task') endOrder(world, entry, 'replaced', 'new-order');
  reportOrder(world, entry, 'accepted', undefined, command.serial);
  if (!onSignal) {
    carryOut(world, me, command);
    return;
  }
  deferred.serial[row] = command.serial;
  deferred.order[row] = codeOf(world.rulebook.names, 'order', command.kind.name);
  deferred.x[row] = command.x;
  deferred.z[row] = command.z;
  deferred.sign[row] = command.sign ?? 0;
  deferred.subject[row] = command.subject;
}
