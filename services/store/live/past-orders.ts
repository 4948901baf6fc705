import type { WorldPool } from '../../../workers/pool/pool.ts';
import type { Verdict, World } from '../../../workers/sim/index.ts';
import { deferredRowsOf, NO_TASK, NOBODY, Outcome } from '../../../workers/sim/index.ts';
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

/** Of the orders that anyone holds, since a game's can be held in any band or in none. */
function holdersBySerial(world: World): Map<number, number[]> {
  const { creature, task, outcome, serial } = world.orders;
  const holders = new Map<number, number[]>();
  for (let entry = 0; entry < world.totals.orders[0]; entry++) {
    if (creature[entry] === NOBODY) continue;
    const serials = deferredRowsOf(world, entry).map((row) => world.deferred.serial[row]);
    if (task[entry] !== NO_TASK && outcome[entry] === Outcome.None) serials.push(serial[entry]);
    for (const held of serials) holders.set(held, [...(holders.get(held) ?? []), world.creatures.id[creature[entry]]]);
  }
  return holders;
}

/** The serials of all orders that some creature still has. Call it between ticks. */
export function standingOrders(pool: WorldPool): number[] {
  return [...holdersBySerial(pool.world).keys()];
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
    const holdersOf = holdersBySerial(this.pool.world);
    const rows = await this.readRows(band);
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
