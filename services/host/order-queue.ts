import type { OrderInput, StrikeInput, Verdict } from '../../workers/sim/index.ts';
import { JOURNAL_BYTES, ORDER_MS, RECEIPT_MS_A_TICK } from '../access/limits.ts';
import { TokenBucket } from '../access/token-bucket.ts';
import type { JournalEntry } from '../store/sqlite/journal.ts';

export type QueuedInput = OrderInput | StrikeInput;
type Entry = Omit<JournalEntry, 'tick'>;

/** A row's numbers, checksum and header, and its entry in the index. */
const ROW_OVERHEAD_BYTES = 50;
/** Verdicts are written later, which splits pages and leaves them about a tenth empty. */
const PAGE_WASTE = 1.1;
/** A longer row can leave up to half of its page empty, so the excess counts twice. */
const ORDINARY_ROW_BYTES = 300;

/** An estimate, on the high side, of what an entry adds to the database. */
function journalBytes({ input, orderId = '', body = '' }: Entry, verdict?: Verdict): number {
  const text = JSON.stringify(input) + orderId + body + (verdict ? JSON.stringify(verdict) : '');
  const bytes = Buffer.byteLength(text) + ROW_OVERHEAD_BYTES;
  return bytes * PAGE_WASTE + Math.max(0, bytes - ORDINARY_ROW_BYTES);
}

/** Each band's orders that wait for a tick, and its budgets of journal space and server time. */
export class OrderQueue<Order extends Entry & { input: QueuedInput }> {
  private readonly bands = new Map<number, { orders: Order[]; bytes: TokenBucket; time: TokenBucket }>();

  add(order: Order): void {
    this.of(order.input.band).orders.push(order);
  }

  /**
   * By band and then by arrival, so that history does not depend on which band's socket was quicker.
   * With `mostMs`, which says how long an order's receipts could take, each band keeps to its budgets.
   */
  take(mostMs?: (order: Order) => number): Order[] {
    const waiting = [...this.bands].filter(([, { orders }]) => orders.length > 0).sort(([a], [b]) => a - b);
    return waiting.flatMap(([, { orders, bytes, time }]) => {
      if (!mostMs) return orders.splice(0);
      let [count, bytesLeft, msLeft] = [0, bytes.balance, Math.min(time.balance, RECEIPT_MS_A_TICK)];
      for (; count < orders.length && bytesLeft > 0 && msLeft > 0; count++) {
        bytesLeft -= journalBytes(orders[count]);
        msLeft -= mostMs(orders[count]);
      }
      return orders.splice(0, count);
    });
  }

  /** For an input of the band that has entered. */
  charge(band: number, entry: Entry, verdict: Verdict, milliseconds: number): void {
    const { bytes, time } = this.of(band);
    bytes.spend(journalBytes(entry, verdict));
    time.spend(milliseconds);
  }

  private of(band: number) {
    const queue = this.bands.get(band) ?? {
      orders: [],
      bytes: new TokenBucket(JOURNAL_BYTES),
      time: new TokenBucket(ORDER_MS),
    };
    this.bands.set(band, queue);
    return queue;
  }
}
