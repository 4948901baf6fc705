import type { WorldPool } from '../../../workers/pool/pool.ts';
import { explainingFailures } from '../errors.ts';
import type { Unlock } from '../lock.ts';
import { Persistence, type PersistenceOptions } from './persistence.ts';
import { Storage } from './storage.ts';

/** For a command that holds the lock. Migrates and recovers the world as a server would, lends it to `use`, and unlocks. */
export function withResumedWorld<Result>(
  folder: string,
  unlock: Unlock,
  options: PersistenceOptions,
  use: (storage: Storage, pool: WorldPool) => Promise<Result>,
): Promise<Result> {
  return explainingFailures(folder, 'written', async () => {
    const storage = await Storage.open(folder, unlock);
    try {
      const { pool } = await new Persistence(folder, storage, options).resume();
      return await use(storage, pool).finally(() => pool.close());
    } finally {
      await storage.close();
    }
  });
}
