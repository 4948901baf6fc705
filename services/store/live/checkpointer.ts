import type { WorldPool } from '../../../workers/pool/pool.ts';
import type { SavedState } from '../../../workers/pool/saved.ts';
import type { Retention } from '../sqlite/thinning.ts';
import type { JournalWriter } from './journal-writer.ts';
import { standingOrders } from './past-orders.ts';
import type { Storage } from './storage.ts';

/** A crash costs about this much replay. */
const WORK_MS = 20_000;
const LONGEST_GAP_MS = 600_000;
const RETRY_MS = 5000;

export interface CheckpointOptions extends Retention {
  /** In seconds. Without it, the tick work done decides. */
  checkpointEvery?: number;
  log(line: string): void;
}

/** Decides when a checkpoint is due, and writes one at a time. */
export class Checkpointer {
  /** The time that ticks have taken since the last. */
  workMs = 0;
  private readonly storage: Storage;
  private readonly journal: JournalWriter;
  private readonly options: CheckpointOptions;
  private savedTick: number | null = null;
  private savedAt = performance.now();
  private retryAt: number | null = null;
  private lastCopy: SavedState | undefined;
  private writing: Promise<void> | null = null;

  constructor(storage: Storage, journal: JournalWriter, options: CheckpointOptions) {
    this.storage = storage;
    this.journal = journal;
    this.options = options;
  }

  /** Null if the newest on disk will not do, so that one is written even if no tick runs. */
  startFrom(savedTick: number | null, replayMs: number): void {
    this.savedTick = savedTick;
    this.workMs = replayMs;
  }

  isDue(tick: number): boolean {
    if (this.writing || this.journal.refusal || tick === this.savedTick) return false;
    const now = performance.now();
    if (this.retryAt !== null) return now >= this.retryAt;
    const { checkpointEvery } = this.options;
    if (checkpointEvery !== undefined) return now - this.savedAt >= checkpointEvery * 1000;
    return this.workMs >= WORK_MS || now - this.savedAt >= LONGEST_GAP_MS;
  }

  /** Between ticks. It waits only for the copy, and the writing goes on behind. */
  async begin(pool: WorldPool): Promise<void> {
    if (this.writing || pool.world.tick === this.savedTick) return;
    this.lastCopy = await pool.save(this.lastCopy);
    const standing = standingOrders(pool);
    this.workMs = 0;
    this.savedAt = performance.now();
    this.writing = this.write(this.lastCopy, standing).finally(() => {
      this.writing = null;
    });
  }

  /** Between ticks. Resolves once this tick is on disk, or has failed to be. */
  async writeNow(pool: WorldPool): Promise<void> {
    await this.settled();
    await this.begin(pool);
    await this.settled();
  }

  async settled(): Promise<void> {
    await this.writing;
  }

  /** Indexes the journal up to `tick`, and drops the history that is not to be kept. */
  async compact(tick: number, standing: number[]): Promise<void> {
    const { keepHistory, log } = this.options;
    try {
      await this.storage.call((store) => store.indexJournal(tick, standing));
      if (keepHistory !== undefined) await this.storage.call((store) => store.prune(tick - keepHistory));
    } catch (error) {
      log(`The journal could not be indexed or pruned (${(error as Error).message}). The next checkpoint tries again.`);
    }
  }

  private async write(state: SavedState, standing: number[]): Promise<void> {
    const { diskBudget, keepHistory } = this.options;
    try {
      // Replay starts after a checkpoint, so it could never give back a verdict from before.
      if (!(await this.journal.flush())) throw new Error('the journal cannot be written');
      await this.storage.call((store) => store.writeCheckpoint(state, { diskBudget, keepHistory }));
      this.savedTick = state.tick;
      this.retryAt = null;
      await this.compact(state.tick, standing);
    } catch (error) {
      if (this.retryAt === null)
        this.options.log(
          `The checkpoint at tick ${state.tick} failed (${(error as Error).message}). The journal still has every order, and a checkpoint will be tried again.`,
        );
      this.retryAt = performance.now() + RETRY_MS;
    }
  }
}
