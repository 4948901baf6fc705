import type { Receipt } from '../../proto/messages.ts';
import type { Verdict, WorldEvent } from '../../workers/sim/index.ts';
import { explainMeat, explainStatus } from './receipt-words.ts';

/** Each channel gives it its own `seq`. */
export type UnnumberedReceipt = Omit<Receipt, 'seq'>;

interface TrackedOrder {
  id: string;
  band: number;
  /** The creatures that have not finished with it. */
  holders: readonly number[];
  isRemembered: boolean;
}

/** Ties the simulation's serial numbers to the ids that clients gave their orders. Serials never leave the server. */
export class OrderTracker {
  private readonly orders = new Map<number, TrackedOrder>();

  /** Returns the first receipt. `holders` is for an order from an earlier run, which some have finished with. */
  enter(id: string, band: number, verdict: Verdict, tick: number, holders?: number[]): UnnumberedReceipt {
    if (verdict.status === 'rejected') return { type: 'receipt', id, tick, ...verdict };
    // A strike has no serial, and no later receipts.
    if (verdict.order !== 0)
      this.orders.set(verdict.order, { id, band, holders: holders ?? verdict.creatures, isRemembered: true });
    return { type: 'receipt', id, status: 'accepted', tick, creatures: verdict.creatures };
  }

  /** Null for the scenario's own orders. */
  idOf(serial: number): string | null {
    return this.orders.get(serial)?.id ?? null;
  }

  /** The order goes once nobody holds it. Until this call an ended one stays, since a `goto` that has arrived is still shown. */
  forget(serial: number): void {
    const order = this.orders.get(serial);
    if (order?.holders.length) order.isRemembered = false;
    else this.orders.delete(serial);
  }

  /** The receipt that an event calls for, if any. */
  follow(event: WorldEvent): { band: number; notice: UnnumberedReceipt } | null {
    if (event.kind !== 'order' || event.status === 'rejected' || event.status === 'accepted') return null;
    const order = this.orders.get(event.order);
    if (!order) return null;
    const { creature, status, tick, code, gained, paid } = event;
    if (status !== 'suspended' && status !== 'resumed')
      order.holders = order.holders.filter((holder) => holder !== creature);
    if (!order.isRemembered) this.forget(event.order);
    const meat = { ...(gained && { gained }), ...(paid && { paid }) };
    const message = explainStatus(status, code) + explainMeat(meat);
    return {
      band: order.band,
      notice: { type: 'receipt', id: order.id, creature, status, tick, code, message, ...meat },
    };
  }
}
