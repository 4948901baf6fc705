import { NOBODY } from '../../../workers/sim/engine/tables/table.ts';
import { OrderStatus } from '../../../workers/sim/rules/state/tables/order-codes.ts';
import { DEFERRED_SLOTS } from '../../../workers/sim/rules/state/tables/side-tables.ts';
import { Fault } from './fault.ts';

const gistOf = (receipt) =>
  JSON.stringify(receipt, ['id', 'status', 'tick', 'creature', 'creatures', 'code', 'duplicate']) ?? 'nothing';

/** For a visitor that has read all that it was sent: it has each receipt that it is owed, once and in order. */
export function checkReceipts(visitor) {
  const [error] = visitor.errors;
  if (error) throw new Fault('receipts', `${visitor.name} got the error ${error.code}: ${error.message}`);
  // One that comes back is also told of its fellows' rejections.
  const got = visitor.receipts.splice(0).filter(({ id, status }) => status !== 'rejected' || visitor.orderIds.has(id));
  const owed = visitor.owed.splice(0);
  for (let place = 0; place < Math.max(got.length, owed.length); place++) {
    const [is, should] = [gistOf(got[place]), gistOf(owed[place])];
    if (is !== should) throw new Fault('receipts', `${visitor.name} got ${is}, and was owed ${should}`);
  }
  return got.length;
}

function standingOrders({ creatures, orders, deferred, totals }) {
  const standing = new Set();
  for (let entry = 0; entry < totals.orders[0]; entry++) {
    if (orders.creature[entry] === NOBODY) continue;
    const isOpen = [OrderStatus.Active, OrderStatus.Suspended].includes(orders.status[entry]);
    const serials = [
      isOpen ? orders.serial[entry] : 0,
      ...deferred.serial.subarray(entry * DEFERRED_SLOTS).slice(0, DEFERRED_SLOTS),
    ];
    for (const serial of serials.filter(Boolean)) standing.add(`${serial} to ${creatures.id[orders.creature[entry]]}`);
  }
  return standing;
}

/** Whoever accepts an order either still holds it, or has told once how it ended. */
export class EndingCheck {
  private readonly open = new Set();

  check(world, events) {
    for (const { kind, order, creature, status } of events) {
      if (kind !== 'order' || status === 'rejected') continue;
      const key = `${order} to ${creature}`;
      if (status === 'accepted') this.open.add(key);
      else if (!this.open.has(key)) throw new Fault('endings', `order ${key} is ${status}, and was not open`);
      else if (status !== 'suspended' && status !== 'resumed') this.open.delete(key);
    }
    const standing = standingOrders(world);
    for (const key of this.open) if (!standing.has(key)) throw new Fault('endings', `order ${key} went without a word`);
    for (const key of standing)
      if (!this.open.has(key)) throw new Fault('endings', `order ${key} has ended, and stands`);
  }
}
