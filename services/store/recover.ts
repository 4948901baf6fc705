import type { Remote } from 'comlink';
import type { OpenPool } from '../../workers/pool/pool.ts';
import { onWorkers, type WorldPool } from '../../workers/pool/pool.ts';
import { RULES_VERSION } from '../../workers/pool/saved.ts';
import type { Verdict } from '../../workers/sim/index.ts';
import { InputError } from '../input-error.ts';
import type { JournalRecord } from './sqlite/journal.ts';
import { Damage, isDamage } from './sqlite/packing.ts';
import type { CheckpointInfo } from './sqlite/thinning.ts';
import type { WorldStore } from './sqlite/world-store.ts';

/** On this thread, or behind the storage worker. */
export type Store = WorldStore | Remote<WorldStore>;

const BATCH = 500;

export interface Recovered {
  pool: WorldPool;
  /** The checkpoint that it started from, and the newer ones that were damaged. */
  from: CheckpointInfo;
  damaged: number[];
  /** What the host should be told. */
  notes: string[];
}

export interface ReplayWatcher {
  onVerdict?(record: JournalRecord, verdict: Verdict): void;
  onProgress?(tick: number, to: number): void;
}

/** Runs the world on to tick `to`, applying each of the journal's inputs on its own tick. */
export async function replayTo(store: Store, pool: WorldPool, to: number, watcher: ReplayWatcher = {}): Promise<void> {
  const from = pool.world.tick;
  const runTo = async (tick: number) => {
    while (pool.world.tick < tick) {
      await pool.advance({ ticks: Math.min(BATCH, tick - pool.world.tick) });
      watcher.onProgress?.(pool.world.tick, to);
    }
  };
  let ofOneTick: JournalRecord[] = [];
  const enter = async () => {
    if (ofOneTick.length === 0) return;
    await runTo(ofOneTick[0].tick - 1);
    const { verdicts } = await pool.advance({ ticks: 1, inputs: ofOneTick.map(({ input }) => input) });
    for (const [index, record] of ofOneTick.entries()) watcher.onVerdict?.(record, verdicts[index]);
    ofOneTick = [];
  };
  for (
    let page = await store.journal(from, to);
    page.length > 0;
    page = await store.journal(from, to, page[page.length - 1].seq)
  ) {
    for (const record of page) {
      if (record.tick !== ofOneTick[0]?.tick) await enter();
      ofOneTick.push(record);
    }
  }
  await enter();
  await runTo(to);
}

async function newestGood(store: Store, tick: number, damaged: number[], notes: string[]) {
  for (const from of (await store.checkpoints()).filter((checkpoint) => checkpoint.tick <= tick).reverse()) {
    try {
      return { from, state: await store.readCheckpoint(from.tick) };
    } catch (error) {
      if (!isDamage(error)) throw error;
      damaged.push(from.tick);
      notes.push(
        `The checkpoint at tick ${from.tick} is damaged: ${error.message}. Falling back to the one before, and replaying forward.`,
      );
    }
  }
  throw new Damage(`no checkpoint at or before tick ${tick} is whole`);
}

/** The world at `tick`, by default the latest: the newest good checkpoint, and the journal from there. It writes nothing. */
export async function recover(
  folder: string,
  store: Store,
  workers: number | OpenPool,
  { tick, ...watcher }: ReplayWatcher & { tick?: number } = {},
): Promise<Recovered> {
  let pool: WorldPool | undefined;
  try {
    const reached = await store.reached();
    if (tick !== undefined && tick > reached)
      throw new InputError(`${folder}: its history ends at tick ${reached}. Give a tick up to that.`);
    const [first] = await store.checkpoints();
    if (tick !== undefined && tick < first?.tick)
      throw new InputError(`${folder}: its history begins at tick ${first.tick}. Give a tick from that on.`);
    const [damaged, notes]: [number[], string[]] = [[], []];
    const [{ plan }, land, { from, state }] = await Promise.all([
      store.origin(),
      store.land(),
      newestGood(store, tick ?? reached, damaged, notes),
    ]);
    if (from.rules !== RULES_VERSION) {
      notes.push(
        `This world was last run by version ${from.rules} of the rules, and these are version ${RULES_VERSION}. Every accepted order is kept, but history from before now cannot be replayed exactly.`,
      );
    }
    pool = await (typeof workers === 'number' ? onWorkers(workers) : workers)({ plan, land, state });
    await replayTo(store, pool, tick ?? reached, watcher);
    return { pool, from, damaged, notes };
  } catch (error) {
    await pool?.close();
    throw isDamage(error)
      ? new InputError(`${folder}: is damaged: ${error.message}. Restore it from a backup.`)
      : error;
  }
}
