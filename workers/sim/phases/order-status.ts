/** Serial. Compares what each ordered creature decided with its order, and reports every change. */

import { nameOfBand } from '../world/bands.ts';
import { happeningTo } from '../world/lookup.ts';
import { NOBODY } from '../world/table.ts';
import { OrderStatus, OUTCOME_NAMES, Outcome, RULE_NAMES, Rule, Task } from '../world/words.ts';
import type { World } from '../world/world.ts';

type Status = 'accepted' | 'suspended' | 'resumed' | 'done' | 'failed' | 'replaced';

export function reportOrder(world: World, entry: number, status: Status, code?: string): void {
  const { band } = world.creatures;
  const me = world.orders.creature[entry];
  world.events?.push({
    kind: 'order',
    ...happeningTo(world, me),
    band: nameOfBand(world, band[me]),
    order: world.orders.serial[entry],
    status,
    ...(code === undefined ? {} : { code }),
  });
}

function isOpen(world: World, entry: number): boolean {
  return world.orders.status[entry] === OrderStatus.Active || world.orders.status[entry] === OrderStatus.Suspended;
}

export function endOrder(world: World, entry: number, status: 'done' | 'failed' | 'replaced', code: string): void {
  if (!isOpen(world, entry)) return;
  world.orders.status[entry] = OrderStatus.Ended;
  reportOrder(world, entry, status, code);
}

export function reportOrders(world: World): void {
  const { creature, task, status, arrived, outcome } = world.orders;
  for (let entry = 0; entry < world.totals.orders[0]; entry++) {
    if (creature[entry] === NOBODY || task[entry] === Task.None) continue;
    const rule = world.creatures.rule[creature[entry]];
    if (rule === Rule.Leash) outcome[entry] = Outcome.Leash;
    if (outcome[entry] !== Outcome.None) endOrder(world, entry, 'failed', OUTCOME_NAMES[outcome[entry]]);
    if (!isOpen(world, entry)) continue;
    const now = rule === Rule.Order ? OrderStatus.Active : OrderStatus.Suspended;
    if (now !== status[entry]) {
      status[entry] = now;
      if (now === OrderStatus.Active) reportOrder(world, entry, 'resumed');
      else reportOrder(world, entry, 'suspended', RULE_NAMES[rule]);
    }
    if (arrived[entry] === 1) endOrder(world, entry, 'done', 'arrived');
  }
}

/** Left until the next tick begins, so that asking why meanwhile finds things as deciding did. */
export function clearEndedTasks(world: World): void {
  const { task, outcome, subject } = world.orders;
  for (let entry = 0; entry < world.totals.orders[0]; entry++) {
    if (outcome[entry] === Outcome.None) continue;
    task[entry] = Task.None;
    outcome[entry] = Outcome.None;
    subject[entry] = NOBODY;
  }
}
