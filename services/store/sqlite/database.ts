import { accessSync, closeSync, constants, existsSync, openSync, readSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { causeOf } from '../../file-errors.ts';
import { InputError } from '../../input-error.ts';
import { DiskError, type ErrorDetails, explainFailure } from '../errors.ts';
import { APPLICATION_ID, FORMAT_VERSION, formatOf, migrate, requireSchema } from './schema.ts';

export type Database = DatabaseSyncInstance;

export const DATABASE_FILE = 'world.db';
const BUSY_TIMEOUT_MS = 10_000;
/** On macOS a plain fsync leaves the data in the drive's cache. */
const DURABLE = 'PRAGMA synchronous = FULL; PRAGMA fullfsync = ON';

const logSizeOf = (file: string) => statSync(`${file}-wal`, { throwIfNoEntry: false })?.size ?? 0;

function refuseNewer(file: string, format: number): void {
  if (format <= FORMAT_VERSION) return;
  throw new InputError(
    `${file}: is in format ${format}, and this version of Steppe reads up to ${FORMAT_VERSION}. Upgrade Steppe.`,
  );
}

function urlOf(file: string, search: string): URL {
  return Object.assign(pathToFileURL(file), { search });
}

/** An immutable connection never writes, as a normal one may do even to a file that it refuses. */
function hasGoodHeader(file: string): boolean {
  let database: Database | undefined;
  try {
    database = new DatabaseSync(urlOf(file, 'immutable=1'), { readOnly: true, defensive: false });
    // This lets the file be shorter than its header says, as it may be while there is a log.
    if (logSizeOf(file) > 0) database.exec('PRAGMA writable_schema = ON');
    const pragma = (name: string): number => database?.prepare(`PRAGMA ${name}`).get()[name];
    return (
      pragma('application_id') === APPLICATION_ID &&
      formatOf(database) <= FORMAT_VERSION &&
      (logSizeOf(file) > 0 || statSync(file).size % pragma('page_size') === 0)
    );
  } catch {
    return false;
  } finally {
    database?.close();
  }
}

/**
 * Says what is wrong with a file. Never read a good one with `fs`: closing it drops all of this process's locks on it,
 * and another program could then delete the write-ahead log. A closed connection holds its locks until it is collected.
 */
function checkHeader(file: string): void {
  const header = Buffer.alloc(100);
  let length: number;
  try {
    const descriptor = openSync(file, 'r');
    length = readSync(descriptor, header);
    closeSync(descriptor);
  } catch (error) {
    const explained = explainFailure(file, 'read', error);
    throw explained === error ? new InputError(`${file}: cannot be read: ${causeOf(error)}.`) : explained;
  }
  const magic = Buffer.from('SQLite format 3\0');
  const truncated = (cause: string) => new InputError(`${file}: is truncated: ${cause}. Restore it from a backup.`);
  if (length < header.length && magic.subarray(0, length).equals(header.subarray(0, Math.min(length, magic.length))))
    throw truncated(`it has only ${length} bytes`);
  if (!header.subarray(0, magic.length).equals(magic) || header.readUInt32BE(68) !== APPLICATION_ID)
    throw new InputError(`${file}: is not a Steppe world.`);
  refuseNewer(file, header.readUInt32BE(60));
  // With a write-ahead log beside it, the missing pages may yet be there.
  const promised = header.readUInt32BE(28) * (header.readUInt16BE(16) === 1 ? 65_536 : header.readUInt16BE(16));
  const { size } = statSync(file);
  if (size < promised && logSizeOf(file) === 0) throw truncated(`it has ${size} of its ${promised} bytes`);
}

export function holdsWorld(folder: string): boolean {
  try {
    return statSync(join(folder, DATABASE_FILE), { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    if ((error as ErrorDetails).code === 'ENOTDIR') return false;
    throw explainFailure(folder, 'read', error);
  }
}

/** SQLite would silently open a file that it cannot write read-only, and its errors do not say which file is at fault. */
export function accessFault(file: string, action: 'read' | 'written'): unknown {
  for (const path of [file, `${file}-wal`, `${file}-shm`, dirname(file)]) {
    try {
      if (action === 'written') accessSync(path, constants.W_OK);
      else if (path === `${file}-wal`) accessSync(path, constants.R_OK);
    } catch (error) {
      if ((error as ErrorDetails).code !== 'ENOENT') return explainFailure(path, action, error);
    }
  }
  return null;
}

function connect(file: string, location: string | URL, readOnly: boolean, pragmas = ''): Database {
  let database: Database | undefined;
  try {
    database = new DatabaseSync(location, { readOnly, timeout: BUSY_TIMEOUT_MS });
    database.exec(pragmas);
    refuseNewer(file, formatOf(database));
    requireSchema(database);
    if (!readOnly) database.exec('PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 67108864');
    return database;
  } catch (error) {
    database?.close();
    const explained = explainFailure(file, readOnly ? 'read' : 'written', error);
    if (explained instanceof InputError || explained instanceof DiskError) throw explained;
    throw new InputError(`${file}: is damaged or truncated (${(error as Error).message}). Restore it from a backup.`);
  }
}

/** For each database that is being read without locks, a check that nobody has written to it since it was opened. */
const unlockedReads = new WeakMap<Database, () => void>();

/** Readers share locks through the `-shm` file. Where that cannot be made no server is running, so none are needed. */
function connectWithoutLocks(file: string): Database {
  const stamp = () => `${statSync(file).mtimeMs} ${logSizeOf(file) && statSync(`${file}-wal`).mtimeMs}`;
  const before = stamp();
  // An immutable database ignores its log. In exclusive mode the log's index is kept in memory.
  const url = urlOf(file, logSizeOf(file) > 0 ? 'vfs=unix-none' : 'immutable=1');
  const database = connect(file, url, true, 'PRAGMA locking_mode = EXCLUSIVE');
  unlockedReads.set(database, () => {
    if (stamp() !== before) throw new DiskError(`${file}: was changed while it was being read. Try again.`);
  });
  return database;
}

/** Throws if what has been read cannot be trusted, because a server started meanwhile and there were no locks. */
export function requireConsistentRead(database: Database): void {
  unlockedReads.get(database)?.();
}

/** Reading needs no room and no right to write. */
export function openDatabase(file: string, readOnly: boolean): Database {
  if (!hasGoodHeader(file)) checkHeader(file);
  const fault = accessFault(file, readOnly ? 'read' : 'written');
  if (fault) throw fault;
  // As an absolute path, a name that begins with "file:" is not taken for a URL.
  if (!readOnly) return connect(file, resolve(file), false, DURABLE);
  // A reader that made the `-shm` file for another user's world would leave one that its owner cannot use.
  if (accessFault(file, 'written') && !existsSync(`${file}-shm`)) return connectWithoutLocks(file);
  try {
    return connect(file, resolve(file), true);
  } catch (error) {
    if (error instanceof DiskError) return connectWithoutLocks(file);
    throw error;
  }
}

export function createDatabase(file: string): Database {
  const database = new DatabaseSync(resolve(file));
  try {
    database.exec(`PRAGMA page_size = 16384; ${DURABLE}; PRAGMA application_id = ${APPLICATION_ID}`);
    inTransaction(database, () => migrate(database));
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** It prepares no statement, so the connection really closes, and holds no lock while the file is flushed and renamed. */
export function turnOnWriteAheadLog(file: string): void {
  const database = new DatabaseSync(resolve(file));
  try {
    database.exec('PRAGMA journal_mode = WAL');
  } finally {
    database.close();
  }
}

export function inTransaction<Result>(database: Database, work: () => Result): Result {
  database.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    database.exec('COMMIT');
    return result;
  } catch (error) {
    // A full disk has already rolled it back.
    if (database.isTransaction) database.exec('ROLLBACK');
    throw error;
  }
}
