import type { WorldPool } from '../../../workers/pool/pool.ts';
import type { Verdict } from '../../../workers/sim/index.ts';
import type { OrderRow } from '../sqlite/journal-index.ts';

export interface PastOrder {
  id: string;
  band: number;
  digest: string;
  tick: number;
  verdict: Verdict;
  /** The creatures that have not finished with it. */
  holders: number[];
}

async function holdersBySerial(pool: WorldPool, band: number): Promise<Map<number, number[]>> {
  const holders = new Map<number, number[]>();
  const { creatures } = await pool.read('reportBand', { band, fog: null });
  for (const { creature, orders } of creatures)
    for (const { order } of orders) holders.set(order, [...(holders.get(order) ?? []), creature]);
  return holders;
}

/** The serials of all orders that some creature still has. Call it between ticks. */
export async function standingOrders(pool: WorldPool): Promise<number[]> {
  const bands = Array.from({ length: pool.world.totals.bands[0] }, (_, band) => holdersBySerial(pool, band));
  return (await Promise.all(bands)).flatMap((holders) => [...holders.keys()]);
}

/** The orders from before a pool was started. A band's are read when it first connects, so that a start need read none. */
export class PastOrders {
  readonly loadedBands = new Set<number>();
  private loaded: PastOrder[] = [];
  private readonly pool: WorldPool;
  private readonly readRows: (band: number) => Promise<OrderRow[]>;
  /** The verdicts, by `seq`, that the journal lacked. */
  private readonly replayed: ReadonlyMap<number, Verdict>;

  constructor(pool: WorldPool, readRows: PastOrders['readRows'], replayed: PastOrders['replayed']) {
    this.pool = pool;
    this.readRows = readRows;
    this.replayed = replayed;
  }

  /** Call it between ticks. It reads each band once. */
  async load(band: number): Promise<void> {
    if (this.loadedBands.has(band)) return;
    const [rows, holdersOf] = await Promise.all([this.readRows(band), holdersBySerial(this.pool, band)]);
    for (const { seq, tick, orderId, body, verdict: json } of rows) {
      const verdict: Verdict | undefined = json === null ? this.replayed.get(seq) : JSON.parse(json);
      if (!verdict) continue;
      const holders = (verdict.status === 'accepted' && holdersOf.get(verdict.order)) || [];
      this.loaded.push({ id: orderId, band, digest: body ?? '', tick, verdict, holders });
    }
    this.loadedBands.add(band);
  }

  /** Those loaded since the last call, each band's oldest first. */
  take(): PastOrder[] {
    return this.loaded.splice(0);
  }
}
