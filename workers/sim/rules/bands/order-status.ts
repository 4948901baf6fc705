import { POINT } from '../../engine/math/units.ts';
import { NOBODY, NONE, resetRows } from '../../engine/tables/table.ts';
import type { WorldEvent } from '../state/events.ts';
import { eventAbout } from '../state/lookup.ts';
import { Rule, Sneak } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { NO_TASK, OrderStatus, OUTCOME_NAMES, Outcome } from '../state/tables/order-codes.ts';
import { DEFERRED_COLUMNS, DEFERRED_SLOTS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
import { nameOfBand } from './bands.ts';

/** Serial. Compares what each ordered creature decided with its order, and reports every change. */

type Status = 'accepted' | 'suspended' | 'resumed' | 'done' | 'failed' | 'replaced';

function nameOfItsBand(world: World, me: Creature): string | null {
  const band = world.creatures.band[me];
  return band === NONE ? null : nameOfBand(world, band);
}

export function reportOrder(
  world: World,
  entry: number,
  status: Status,
  code?: string,
  order = world.orders.serial[entry],
  { gained, paid } = { gained: 0, paid: 0 },
): void {
  const me = world.orders.creature[entry];
  const band = nameOfItsBand(world, me);
  world.events?.push({
    kind: 'order',
    ...eventAbout(world, me),
    band,
    order,
    status,
    ...(code === undefined ? {} : { code }),
    ...(gained > 0 && { gained: gained / POINT }),
    ...(paid > 0 && { paid: paid / POINT }),
  });
}

/** The rows of its orders that wait for the signal. */
export function deferredRowsOf(world: World, entry: number): number[] {
  const rows: number[] = [];
  for (let row = entry * DEFERRED_SLOTS; row < (entry + 1) * DEFERRED_SLOTS; row++)
    if (world.deferred.serial[row] !== 0) rows.push(row);
  return rows;
}

export function dropDeferred(world: World, row: number, status: 'failed' | 'replaced', code: string): void {
  const serial = world.deferred.serial[row];
  if (serial !== 0) reportOrder(world, Math.floor(row / DEFERRED_SLOTS), status, code, serial);
  resetRows(DEFERRED_COLUMNS, world.deferred, row, row + 1);
}

/** Its task, and all that wait for the signal. */
export function endAllOrders(world: World, entry: number, status: 'failed' | 'replaced', code: string): void {
  endOrder(world, entry, status, code);
  for (const row of deferredRowsOf(world, entry)) dropDeferred(world, row, status, code);
}

function reportExposure(world: World, entry: number): void {
  const me = world.orders.creature[entry];
  const isExposed = world.creatures.sneak[me] === Sneak.Exposed;
  if (isExposed && world.orders.toldExposed[entry] === 0 && world.events) {
    const by = world.orders.exposedBy[entry];
    world.events.push({
      kind: 'spotted',
      ...eventAbout(world, me),
      by,
      band: nameOfItsBand(world, me),
    });
  }
  world.orders.toldExposed[entry] = isExposed ? 1 : 0;
}

function isOpen(world: World, entry: number): boolean {
  return world.orders.status[entry] === OrderStatus.Active || world.orders.status[entry] === OrderStatus.Suspended;
}

export function endOrder(world: World, entry: number, status: 'done' | 'failed' | 'replaced', code: string): void {
  if (!isOpen(world, entry)) return;
  world.orders.status[entry] = OrderStatus.Ended;
  const { serial, gained, paid } = world.orders;
  reportOrder(world, entry, status, code, serial[entry], { gained: gained[entry], paid: paid[entry] });
}

export function reportOutcome(world: World, entry: number): void {
  const outcome = world.orders.outcome[entry];
  if (outcome !== Outcome.None)
    endOrder(world, entry, outcome <= Outcome.Finished ? 'done' : 'failed', OUTCOME_NAMES[outcome]);
}

/** Entries are in no fixed order, so the events that `visit` reports are put in id order. */
export function forEachOrderEntry(world: World, visit: (me: Creature, entry: number) => void): void {
  const { creature } = world.orders;
  const before = world.events?.length ?? 0;
  for (let entry = 0; entry < world.totals.orders[0]; entry++)
    if (creature[entry] !== NOBODY) visit(creature[entry], entry);
  if (!world.events || world.events.length - before < 2) return;
  const idIn = (event: WorldEvent) => ('creature' in event ? event.creature : 0);
  for (const event of world.events.splice(before).sort((a, b) => idIn(a) - idIn(b))) world.events.push(event);
}

export function reportOrders(world: World): void {
  const { task, status, arrived, outcome, worked } = world.orders;
  forEachOrderEntry(world, (me, entry) => {
    reportExposure(world, entry);
    if (task[entry] === NO_TASK) return;
    const rule = world.creatures.rule[me];
    if (rule === Rule.Leash) outcome[entry] = Outcome.Leash;
    // Half dead, it would flee each time that its foe turned on it, and come back each time, for ever.
    const isDrivenOff = rule === Rule.HalfDead && world.rulebook.orders[task[entry]].needsSight;
    if (isDrivenOff && ++worked[entry] > world.settings.retreatTime) outcome[entry] ||= Outcome.TooHurt;
    reportOutcome(world, entry);
    if (!isOpen(world, entry)) return;
    const now = rule === Rule.Order || rule === Rule.Activity ? OrderStatus.Active : OrderStatus.Suspended;
    if (now !== status[entry]) {
      status[entry] = now;
      if (now === OrderStatus.Active) reportOrder(world, entry, 'resumed');
      else reportOrder(world, entry, 'suspended', world.rulebook.names.rule[rule]);
    }
    if (arrived[entry] === 1) endOrder(world, entry, 'done', 'arrived');
  });
}

/** Left until the next tick begins, so that asking why meanwhile finds things as deciding did. */
export function clearEndedTasks(world: World): void {
  const { task, outcome, subject } = world.orders;
  for (let entry = 0; entry < world.totals.orders[0]; entry++) {
    if (outcome[entry] === Outcome.None) continue;
    task[entry] = NO_TASK;
    outcome[entry] = Outcome.None;
    subject[entry] = NOBODY;
  }
}
