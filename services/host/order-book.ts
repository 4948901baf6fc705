import type { Receipt } from '../../proto/messages.ts';
import type { Verdict, WorldEvent } from '../../workers/sim/world/inputs.ts';

/** A receipt that has yet to be numbered for those who get it. */
export type Notice = Omit<Receipt, 'seq'>;

interface OpenOrder {
  id: string;
  band: number;
  /** The creatures that have not finished with it. */
  holders: Set<number>;
}

/** Ties the simulation's serial numbers to the ids that clients gave their orders, for as long as anyone holds them. */
export class OrderBook {
  private readonly open = new Map<number, OpenOrder>();

  /** Returns the first receipt. */
  enter(id: string, band: number, verdict: Verdict, tick: number): Notice {
    if (verdict.status === 'rejected') return { type: 'receipt', id, tick, ...verdict };
    if (verdict.creatures.length > 0) this.open.set(verdict.order, { id, band, holders: new Set(verdict.creatures) });
    return { type: 'receipt', id, status: 'accepted', tick, creatures: verdict.creatures };
  }

  /** The receipt that an event calls for, if any. The scenario's own orders have none. */
  follow(event: WorldEvent): { band: number; notice: Notice } | null {
    if (event.kind !== 'order' || event.status === 'rejected' || event.status === 'accepted') return null;
    const order = this.open.get(event.order);
    if (!order) return null;
    const { creature, status, tick, code } = event;
    if (status !== 'suspended' && status !== 'resumed') order.holders.delete(creature);
    if (order.holders.size === 0) this.open.delete(event.order);
    return { band: order.band, notice: { type: 'receipt', id: order.id, creature, status, tick, code } };
  }
}
