import type { OrderInput, Verdict } from '../../workers/sim/index.ts';
import { JOURNAL_BYTES, ORDER_MS } from '../access/limits.ts';
import { TokenBucket } from '../access/token-bucket.ts';
import type { JournalEntry } from '../store/sqlite/journal.ts';

type Entry = Omit<JournalEntry, 'tick'>;

const PAGE_BYTES = 4096;
/** A row's numbers, checksum and header, and its entry in the index. */
const ROW_OVERHEAD_BYTES = 50;
/** A verdict is written later. One that is longer than this splits pages, and leaves them a third emptier. */
const USUAL_VERDICT_BYTES = 120;

/** What an entry adds to the database. A row takes its share of the page that it helps to fill. */
function journalBytes({ input, orderId = '', body = '' }: Entry, verdict?: Verdict): number {
  const verdictBytes = verdict ? Buffer.byteLength(JSON.stringify(verdict)) : 0;
  const wasted = Math.max(0, verdictBytes - USUAL_VERDICT_BYTES) / 3;
  const bytes = Buffer.byteLength(JSON.stringify(input) + orderId + body) + verdictBytes + wasted + ROW_OVERHEAD_BYTES;
  return bytes > PAGE_BYTES ? bytes + PAGE_BYTES : PAGE_BYTES / Math.floor(PAGE_BYTES / bytes);
}

/** Each band's orders that wait for a tick, and its budgets of journal space and server time. */
export class OrderQueue<Order extends Entry & { input: OrderInput }> {
  private readonly bands = new Map<number, { orders: Order[]; bytes: TokenBucket; time: TokenBucket }>();

  add(order: Order): void {
    this.of(order.input.band).orders.push(order);
  }

  /** By band and then by arrival, so that history does not depend on which band's socket was quicker. */
  take(withinBudgets: boolean): Order[] {
    const waiting = [...this.bands].filter(([, { orders }]) => orders.length > 0).sort(([a], [b]) => a - b);
    return waiting.flatMap(([, { orders, bytes, time }]) => {
      if (!withinBudgets) return orders.splice(0);
      let count = 0;
      for (let room = time.balance > 0 ? bytes.balance : 0; room > 0 && count < orders.length; count++)
        room -= journalBytes(orders[count]);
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
