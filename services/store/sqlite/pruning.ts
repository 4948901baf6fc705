import { setImmediate } from 'node:timers/promises';
import { dropCheckpoint, listCheckpoints, readCheckpoint } from './checkpoints.ts';
import { type Database, inTransaction } from './database.ts';
import { readFact, writeFact } from './facts.ts';
import { BATCH_ENTRIES, lastIndexed } from './journal-index.ts';
import { isDamage } from './packing.ts';

/** The journal has no entry at or before this tick. */
export const prunedThrough = (database: Database): number => readFact<number>(database, 'pruned') ?? 0;

/** History must begin at a checkpoint that can be read, so one is tried before those before it are dropped. */
async function newestUsable(database: Database, cutoff: number): Promise<number | undefined> {
  const [, ...later] = listCheckpoints(database).filter(({ tick }) => tick <= cutoff);
  for (const { tick } of later.reverse()) {
    try {
      return (await readCheckpoint(database, tick)).tick;
    } catch (error) {
      if (!isDamage(error)) throw error;
    }
  }
  return undefined;
}

/** Drops all history before the newest good checkpoint at or before `cutoff`. It can be interrupted at any point. */
export async function pruneHistory(database: Database, cutoff: number): Promise<void> {
  const first = await newestUsable(database, cutoff);
  if (first !== undefined) {
    inTransaction(database, () => {
      for (const { tick } of listCheckpoints(database)) if (tick < first) dropCheckpoint(database, tick);
      writeFact(database, 'pruned', first);
    });
  }
  const dropBatch = database.prepare(
    `DELETE FROM journal WHERE seq IN (SELECT seq FROM journal WHERE tick <= ? AND +seq <= ? ORDER BY tick, seq LIMIT ${BATCH_ENTRIES})`,
  );
  while (dropBatch.run(prunedThrough(database), lastIndexed(database)).changes > 0) await setImmediate();
}
