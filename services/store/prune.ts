import { statSync } from 'node:fs';
import { join } from 'node:path';
import { RULES_VERSION } from '../../workers/pool/saved.ts';
import { DiskError, explainFailure } from './errors.ts';
import type { PersistenceOptions } from './live/persistence.ts';
import { withResumedWorld } from './live/resume.ts';
import { checkWorld, type Storage } from './live/storage.ts';
import { lockWorld, servedError } from './lock.ts';
import { recover } from './recover.ts';
import { DATABASE_FILE } from './sqlite/database.ts';

/** Ten minutes of world time. */
const MAX_REPLAY_TICKS = 9000;

/** History can begin only at a checkpoint. If little replay is needed, one is made so that no more is kept than was asked. */
async function checkpointAt(folder: string, storage: Storage, tick: number, options: PersistenceOptions) {
  const before = (await storage.call((store) => store.checkpoints())).findLast((each) => each.tick <= tick);
  if (before?.rules !== RULES_VERSION || before.tick === tick || tick - before.tick > MAX_REPLAY_TICKS) return;
  const { pool } = await storage.call((store) => recover(folder, store, options.workers, { ...options, tick }));
  const state = await pool.save().finally(() => pool.close());
  await storage.call((store) => store.writeCheckpoint(state, { diskBudget: Infinity }));
}

/** Keeps at least the last `keep` ticks of a stopped world. `bytes` is its size afterwards. */
export async function pruneWorld(folder: string, keep: number, options: PersistenceOptions) {
  checkWorld(folder);
  const unlock = await lockWorld(folder, 'command', options.log);
  if (!unlock) throw servedError(folder);
  return withResumedWorld(folder, unlock, options, async (storage, pool) => {
    const cutoff = pool.world.tick - keep;
    await pool.close();
    // First without the new checkpoint, for which a nearly full disk may have no room yet.
    await storage.call((store) => store.prune(cutoff));
    await checkpointAt(folder, storage, cutoff, options);
    await storage.call((store) => store.prune(cutoff));
    const [{ tick: firstTick }] = await storage.call((store) => store.checkpoints());
    await storage
      .call((store) => store.vacuum())
      .catch((error) => {
        const { message } = explainFailure(folder, 'written', error) as Error;
        throw new DiskError(
          `${message} History now begins at tick ${firstTick}, and the world will reuse the space. Giving it back needs room for a copy of what is kept.`,
        );
      });
    return { firstTick, bytes: statSync(join(folder, DATABASE_FILE)).size };
  });
}
