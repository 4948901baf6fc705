import type { Receipt } from '../../proto/messages.ts';
import type { WorldEvent } from '../../workers/sim/world/events.ts';
import type { Verdict } from '../../workers/sim/world/inputs.ts';
import { explainStatus } from './receipt-words.ts';

/** A receipt that has yet to be numbered for those who get it. */
export type Notice = Omit<Receipt, 'seq'>;

interface BookedOrder {
  id: string;
  band: number;
  /** The creatures that have not finished with it. */
  holders: Set<number>;
}

/** Ties the serial numbers of standing orders to the ids that clients gave them. Serials never leave the server. */
export class OrderBook {
  private readonly orders = new Map<number, BookedOrder>();

  /** Returns the first receipt. `holders` is for an order from an earlier run, which some have finished with. */
  enter(id: string, band: number, verdict: Verdict, tick: number, holders?: number[]): Notice {
    if (verdict.status === 'rejected') return { type: 'receipt', id, tick, ...verdict };
    const standing = holders ?? verdict.creatures;
    if (standing.length > 0) this.orders.set(verdict.order, { id, band, holders: new Set(standing) });
    return { type: 'receipt', id, status: 'accepted', tick, creatures: verdict.creatures };
  }

  /** Null for the scenario's own orders. */
  idOf(serial: number): string | null {
    return this.orders.get(serial)?.id ?? null;
  }

  /** The receipt that an event calls for, if any. */
  follow(event: WorldEvent): { band: number; notice: Notice } | null {
    if (event.kind !== 'order' || event.status === 'rejected' || event.status === 'accepted') return null;
    const order = this.orders.get(event.order);
    if (!order) return null;
    const { creature, status, tick, code } = event;
    if (status !== 'suspended' && status !== 'resumed') order.holders.delete(creature);
    if (order.holders.size === 0) this.orders.delete(event.order);
    const message = explainStatus(status, code);
    return { band: order.band, notice: { type: 'receipt', id: order.id, creature, status, tick, code, message } };
  }
}
