import { resolve } from 'node:path';
import { cannotWrite } from '../file-errors.ts';
import { InputError } from '../input-error.ts';
import { createStoredWorld, installWorld, requireEmptyFolder } from './create.ts';
import { refuseToOverwrite, writeAtomically } from './drafts.ts';
import { type ReplayWatcher, recover } from './recover.ts';
import { type Database, openDatabase, requireConsistentRead } from './sqlite/database.ts';
import { WorldStore, withStore } from './sqlite/world-store.ts';
import { checkSums } from './verify.ts';

/** One consistent reading of the database, however busy its server is, in a single file. */
function copyDatabase(database: Database, file: string): void {
  database.prepare('VACUUM INTO ?').run(resolve(file));
  requireConsistentRead(database);
}

/** Returns the tick that the backup reaches. The file appears only once whole. */
export function backUp(folder: string, file: string): Promise<number> {
  refuseToOverwrite(file);
  return withStore(folder, { readOnly: true }, async (store) => {
    let tick = 0;
    await writeAtomically(file, 0o600, (draft) => {
      copyDatabase(store.database, draft);
      const copy = new WorldStore(openDatabase(draft, true));
      tick = copy.reached();
      copy.close();
    }).catch((error) => Promise.reject('syscall' in error ? cannotWrite(file, error) : error));
    return tick;
  });
}

/** Returns the tick that the world reaches. A backup that is damaged in any part is refused. */
export async function restoreBackup(file: string, folder: string): Promise<number> {
  requireEmptyFolder(folder);
  const backup = new WorldStore(openDatabase(file, true));
  try {
    const [fault] = await checkSums(backup);
    if (fault) throw new InputError(`${file}: is damaged. ${fault}`);
    await installWorld(folder, (draft) => copyDatabase(backup.database, draft));
    return backup.reached();
  } finally {
    backup.close();
  }
}

/** A new world that begins as this one stood at `tick`. It has the same tokens, and none of the history before. */
export async function forkWorld(
  folder: string,
  into: string,
  tick: number | undefined,
  workers: number,
  watcher: ReplayWatcher,
) {
  requireEmptyFolder(into);
  return withStore(folder, { readOnly: true }, async (store) => {
    const { pool, notes } = await recover(folder, store, workers, { tick, ...watcher });
    try {
      await createStoredWorld(into, store.origin(), pool, (fork) => {
        for (const token of store.tokens()) fork.addToken(token);
        requireConsistentRead(store.database);
      });
      return { tick: pool.world.tick, hash: await pool.read('hash'), notes };
    } finally {
      await pool.close();
    }
  });
}
