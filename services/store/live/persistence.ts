import type { OpenPool, WorldPool } from '../../../workers/pool/pool.ts';
import { RULES_VERSION } from '../../../workers/pool/saved.ts';
import type { Verdict } from '../../../workers/sim/index.ts';
import { type ReplayWatcher, recover, replayTo } from '../recover.ts';
import type { OrderRow } from '../sqlite/journal-index.ts';
import { isDamage } from '../sqlite/packing.ts';
import { Checkpointer, type CheckpointOptions } from './checkpointer.ts';
import { JournalWriter } from './journal-writer.ts';
import { PastOrders, standingOrders } from './past-orders.ts';
import type { Storage } from './storage.ts';

const MAX_FAULTS = 3;
const FAULT_MINUTES = 10;

export interface PersistenceOptions extends CheckpointOptions, Pick<ReplayWatcher, 'onProgress'> {
  workers: number | OpenPool;
}

export interface Resumed {
  pool: WorldPool;
  orders: PastOrders;
  /** Those of the inputs that entered on the pool's latest tick. */
  lastVerdicts: Verdict[];
}

/** Persists a running world with a journal and checkpoints, and recovers it from them. */
export class Persistence {
  readonly storage: Storage;
  readonly journal: JournalWriter;
  readonly checkpointer: Checkpointer;
  private readonly folder: string;
  private readonly options: PersistenceOptions;
  private pastOrders: PastOrders | undefined;
  private faultTimes: number[] = [];

  constructor(folder: string, storage: Storage, options: PersistenceOptions) {
    this.folder = folder;
    this.options = options;
    this.storage = storage;
    this.journal = new JournalWriter(this.storage, options.log);
    this.checkpointer = new Checkpointer(this.storage, this.journal, options);
  }

  /** The world as storage has it, run on to `atLeast` if it is known to have got further. */
  async resume(atLeast = 0): Promise<Resumed> {
    const { workers, log, onProgress } = this.options;
    const replayed = new Map<number, Verdict>();
    let last = { tick: -1, verdicts: [] as Verdict[] };
    const onVerdict: ReplayWatcher['onVerdict'] = (record, verdict) => {
      if (!record.verdict && record.input.type !== 'move') replayed.set(record.seq, verdict);
      if (record.tick !== last.tick) last = { tick: record.tick, verdicts: [] };
      last.verdicts.push(verdict);
    };
    const start = performance.now();
    const { pool, from, damaged, notes } = await this.storage.call((store) =>
      recover(this.folder, store, workers, { onVerdict, onProgress }),
    );
    try {
      for (const note of notes) log(note);
      if (atLeast > pool.world.tick) await this.storage.call((store) => replayTo(store, pool, atLeast));
      const isStale = damaged.length > 0 || from.rules !== RULES_VERSION;
      this.checkpointer.startFrom(isStale ? null : from.tick, performance.now() - start);
      this.journal.recovered(pool.world.tick, replayed);
      // First, since a damaged checkpoint may be the only record of how far the world got.
      if (await this.journal.flush()) {
        for (const tick of damaged) await this.storage.call((store) => store.dropCheckpoint(tick));
        await (isStale
          ? this.checkpointer.writeNow(pool)
          : this.checkpointer.compact(pool.world.tick, standingOrders(pool)));
      }
      const orders = new PastOrders(pool, (band) => this.ordersOfBand(band), replayed);
      // After a worker's fault, clients are still connected and go on sending orders.
      for (const band of this.pastOrders?.loadedBands ?? []) await orders.load(band);
      this.pastOrders = orders;
      return { pool, orders, lastVerdicts: last.tick === pool.world.tick ? last.verdicts : [] };
    } catch (error) {
      await pool.close();
      throw error;
    }
  }

  /** Takes a pool whose worker has died or hung. Throws if that keeps happening. */
  async rebuild(broken: WorldPool): Promise<Resumed> {
    await broken.close();
    await this.journal.flushOrDropMoves();
    await this.checkpointer.settled();
    for (let fault: unknown = broken.fault; ; ) {
      const now = performance.now();
      this.faultTimes = [...this.faultTimes.filter((time) => now - time < FAULT_MINUTES * 60_000), now];
      if (this.faultTimes.length >= MAX_FAULTS)
        throw new Error(`The workers have failed ${MAX_FAULTS} times in ${FAULT_MINUTES} minutes. Last: ${fault}`);
      const cause = fault instanceof Error ? fault.stack : fault;
      this.options.log(`A worker failed after tick ${broken.world.tick}. Rebuilding from storage. ${cause}`);
      try {
        return await this.resume(broken.world.tick);
      } catch (error) {
        fault = error;
      }
    }
  }

  /** Between ticks. */
  async close(pool: WorldPool): Promise<void> {
    if (this.storage.isLost) return;
    await this.journal.flush();
    await (pool.fault ? this.checkpointer.settled() : this.checkpointer.writeNow(pool));
  }

  /** Damage to old order ids does not keep a band from playing. */
  private async ordersOfBand(band: number): Promise<OrderRow[]> {
    try {
      return await this.storage.call((store) => store.ordersOfBand(band));
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.options.log(`The earlier order ids of band ${band} are forgotten, because ${error.message}.`);
      return [];
    }
  }
}
