import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { causeOf } from '../../file-errors.ts';
import { InputError } from '../../input-error.ts';
import { APPLICATION_ID, FORMAT_VERSION, formatOf, migrate, requireSchema } from './schema.ts';

export type Database = DatabaseSyncInstance;

export const DATABASE_FILE = 'world.db';
const BUSY_TIMEOUT_MS = 10_000;

function refuseNewer(file: string, format: number): void {
  if (format <= FORMAT_VERSION) return;
  throw new InputError(
    `${file}: is in format ${format}, and this version of Steppe reads up to ${FORMAT_VERSION}. Upgrade Steppe.`,
  );
}

/**
 * Judges a file by its header alone, since even opening it with SQLite can write to it. Closing the file drops this
 * process's locks on it, so a process must not have the same world open twice.
 */
function checkHeader(file: string): void {
  const header = Buffer.alloc(100);
  let length: number;
  try {
    const descriptor = openSync(file, 'r');
    length = readSync(descriptor, header);
    closeSync(descriptor);
  } catch (error) {
    throw new InputError(`${file}: cannot be read: ${causeOf(error)}.`);
  }
  const magic = Buffer.from('SQLite format 3\0');
  const truncated = (cause: string) => new InputError(`${file}: is truncated: ${cause}. Restore it from a backup.`);
  if (length < header.length && magic.subarray(0, length).equals(header.subarray(0, Math.min(length, magic.length))))
    throw truncated(`it has only ${length} bytes`);
  if (!header.subarray(0, magic.length).equals(magic) || header.readUInt32BE(68) !== APPLICATION_ID)
    throw new InputError(`${file}: is not a Steppe world.`);
  refuseNewer(file, header.readUInt32BE(60));
  // With a write-ahead log beside it, the missing pages may yet be there.
  const hasLog = existsSync(`${file}-wal`) && statSync(`${file}-wal`).size > 0;
  const promised = header.readUInt32BE(28) * (header.readUInt16BE(16) === 1 ? 65_536 : header.readUInt16BE(16));
  const { size } = statSync(file);
  if (size < promised && !hasLog) throw truncated(`it has ${size} of its ${promised} bytes`);
}

export function holdsWorld(folder: string): boolean {
  return existsSync(join(folder, DATABASE_FILE));
}

export function openDatabase(file: string, readOnly: boolean): Database {
  checkHeader(file);
  const database = new DatabaseSync(file, { readOnly, timeout: BUSY_TIMEOUT_MS });
  try {
    refuseNewer(file, formatOf(database));
    requireSchema(database);
    if (!readOnly)
      database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864');
    return database;
  } catch (error) {
    database.close();
    if (error instanceof InputError) throw error;
    throw new InputError(`${file}: is damaged or truncated (${(error as Error).message}). Restore it from a backup.`);
  }
}

export function createDatabase(file: string): Database {
  const database = new DatabaseSync(file);
  database.exec(`PRAGMA page_size = 16384; PRAGMA synchronous = FULL; PRAGMA application_id = ${APPLICATION_ID}`);
  inTransaction(database, () => migrate(database));
  return database;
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
