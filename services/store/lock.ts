import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { InputError } from '../input-error.ts';

/**
 * Makes this process the one that may run the world, until the result is called or the process ends, however it ends.
 * The lock is an open transaction on a file of its own. Never read that file with `fs`: closing it would drop the lock.
 * Returns null if another holds it.
 */
export function tryToLock(folder: string): (() => void) | null {
  const database = new DatabaseSync(join(folder, 'server.lock'), { timeout: 300 });
  try {
    database.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return () => database.close();
  } catch (error) {
    database.close();
    if (/locked|busy/i.test((error as Error).message)) return null;
    throw error;
  }
}

export function lock(folder: string): () => void {
  const release = tryToLock(folder);
  if (!release)
    throw new InputError(`${folder}: is locked, because another Steppe is serving it. Stop that one first.`);
  return release;
}
