/**
 * Only the holder of `server.lock` may add to a world's history. Everyone takes `command.lock` first: a server until it
 * has the other, and a command until it ends. So commands queue, a starting server waits for them, and whoever gets
 * the first lock and not the second knows that a server is running.
 */

import { accessSync, constants } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import { InputError } from '../input-error.ts';
import { type ErrorDetails, explainFailure } from './errors.ts';
import { createFile } from './ownership.ts';
import { accessFault, DATABASE_FILE } from './sqlite/database.ts';

export type Unlock = () => void;

const POLL_MS = 25;
const SAY_WAITING_AFTER_MS = 5000;
/** A server that has just been killed may take a moment to let go. */
const SERVER_EXIT_MS = 300;
const SQLITE_BUSY = 5;

function prepareLockFile(folder: string, file: string): void {
  try {
    createFile(file, 0o666, join(folder, DATABASE_FILE));
  } catch (error) {
    if ((error as ErrorDetails).code !== 'EEXIST') throw error;
    accessSync(file, constants.R_OK | constants.W_OK);
  }
}

/**
 * A lock is an open transaction on a file of its own, so it ends with the process. Never open an existing one with
 * `fs`: closing it would drop the lock. Returns null if another holds it.
 */
function tryToLock(folder: string, name: string, timeout = 0): Unlock | null {
  const file = join(folder, name);
  let database: InstanceType<typeof DatabaseSync> | undefined;
  try {
    prepareLockFile(folder, file);
    database = new DatabaseSync(file, { timeout });
    // SQLite opens a file that it cannot write read-only, and then BEGIN excludes nobody. The write, which never
    // reaches the disk, fails unless the lock is real.
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE; PRAGMA user_version = 1');
    return () => void (database?.isOpen && database.close());
  } catch (error) {
    database?.close();
    if ((error as ErrorDetails).errcode === SQLITE_BUSY) return null;
    throw explainFailure(file, 'written', error);
  }
}

/** Waits for any command that is changing the world. Returns null if a server holds it. */
export async function lockWorld(folder: string, holder: 'server' | 'command', log?: (line: string) => void) {
  // Otherwise a user who may not change the world could leave lock files that its owner cannot use.
  const fault = accessFault(join(folder, DATABASE_FILE), 'written');
  if (fault) throw fault;
  let leaveQueue = tryToLock(folder, 'command.lock');
  for (let waited = 0; !leaveQueue; waited += POLL_MS) {
    if (waited === SAY_WAITING_AFTER_MS) log?.(`Waiting for another command that is changing ${folder}.`);
    await sleep(POLL_MS);
    leaveQueue = tryToLock(folder, 'command.lock');
  }
  const locks = [leaveQueue];
  const unlock: Unlock = () => {
    for (const release of locks) release();
  };
  try {
    const release = tryToLock(folder, 'server.lock', holder === 'server' ? SERVER_EXIT_MS : 0);
    if (release) locks.unshift(release);
    return release && unlock;
  } finally {
    if (holder === 'server' || locks.length === 1) leaveQueue();
  }
}

export function servedError(folder: string): InputError {
  return new InputError(`${folder}: is locked, because another Steppe is serving it. Stop that one first.`);
}
