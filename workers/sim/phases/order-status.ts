/** Serial. Compares what each ordered creature decided with its order, and reports every change. */

import { hasNoWay } from '../ai/route.ts';
import { FOOT } from '../math/units.ts';
import { NOBODY } from '../world/table.ts';
import { OrderStatus, ROUTE_FAILURES, RouteStatus, RULE_NAMES, Rule, Task } from '../world/words.ts';
import type { World } from '../world/world.ts';

type Status = 'accepted' | 'suspended' | 'resumed' | 'done' | 'failed' | 'replaced';

export function reportOrder(world: World, entry: number, status: Status, code?: string): void {
  const { id, x, z, band } = world.creatures;
  const me = world.orders.creature[entry];
  world.events?.push({
    kind: 'order',
    tick: world.tick,
    creature: id[me],
    band: world.plan.bands[band[me]],
    order: world.orders.serial[entry],
    status,
    ...(code === undefined ? {} : { code }),
    x: x[me] / FOOT,
    z: z[me] / FOOT,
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
  const { creature, status, arrived } = world.orders;
  for (let entry = 0; entry < world.totals.orders[0]; entry++) {
    if (creature[entry] === NOBODY || !isOpen(world, entry)) continue;
    const rule = world.creatures.rule[creature[entry]];
    const now = rule === Rule.Order ? OrderStatus.Active : OrderStatus.Suspended;
    if (now !== status[entry]) {
      status[entry] = now;
      if (now === OrderStatus.Active) reportOrder(world, entry, 'resumed');
      else reportOrder(world, entry, 'suspended', RULE_NAMES[rule]);
    }
    const route = world.routes.status[world.creatures.route[creature[entry]]];
    if (arrived[entry] === 1) endOrder(world, entry, 'done', 'arrived');
    else if (now === OrderStatus.Active && hasNoWay(route)) {
      world.orders.task[entry] = Task.None;
      endOrder(world, entry, 'failed', ROUTE_FAILURES[route - RouteStatus.Unreachable]);
    }
  }
}
