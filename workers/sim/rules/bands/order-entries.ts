import { claimEntry, releaseEntry } from '../../engine/tables/entries.ts';
import { NOBODY, NONE, resetRows } from '../../engine/tables/table.ts';
import { holdsAnOrder } from '../decisions/conditions/orders.ts';
import { wakeWatchersOf } from '../perception/watching.ts';
import { claimTemporaryRoute } from '../routing/entries.ts';
import { wake } from '../state/due.ts';
import { Action, Flag, Sneak } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Style } from '../state/tables/order-codes.ts';
import { DEFERRED_COLUMNS, DEFERRED_SLOTS, ORDER_COLUMNS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
/** Serial. Gives out and takes back entries of the orders table. */

export function claimOrderEntry(world: World, me: Creature): void {
  const { orders, totals } = world;
  const entry = claimEntry(orders.creature, totals.orders, totals.freeOrders);
  resetRows(ORDER_COLUMNS, orders, entry, entry + 1);
  resetRows(DEFERRED_COLUMNS, world.deferred, entry * DEFERRED_SLOTS, (entry + 1) * DEFERRED_SLOTS);
  orders.creature[entry] = me;
  world.creatures.orders[me] = entry;
}

export function releaseOrderEntry(world: World, me: Creature): void {
  const { orders } = world.creatures;
  releaseEntry(world.orders.creature, world.totals.freeOrders, orders[me]);
  world.orders.subject[orders[me]] = NOBODY;
  world.orders.designated[orders[me]] = NOBODY;
  orders[me] = NONE;
}

/** A creature that is in no band has an entry only while a game has some order for it. */
export function prepareForOrder(world: World, me: Creature): void {
  const { band, orders, flags, grazePhase } = world.creatures;
  if (band[me] !== NONE) return;
  if (orders[me] === NONE) claimOrderEntry(world, me);
  claimTemporaryRoute(world, me);
  flags[me] |= Flag.Ordered;
  // A task overwrites the goal of its spell of grazing.
  grazePhase[me] = Action.Stand;
  wake(world, me);
  wakeWatchersOf(world, me);
}

export function releaseIdleEntries(world: World): void {
  const { creature, designated, style } = world.orders;
  const { flags, sneak } = world.creatures;
  for (let entry = 0; entry < world.totals.orders[0]; entry++) {
    const me = creature[entry];
    if (me === NOBODY || (flags[me] & Flag.Ordered) === 0 || holdsAnOrder(world, me)) continue;
    if (sneak[me] !== Sneak.Off || designated[entry] !== NOBODY || style[entry] !== Style.Best) continue;
    releaseOrderEntry(world, me);
    flags[me] &= ~Flag.Ordered;
  }
}
