import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { causeOf } from '../../file-errors.ts';
import { InputError } from '../../input-error.ts';

export type Database = DatabaseSyncInstance;

const FORMAT_VERSION = 1;
export const DATABASE_FILE = 'world.db';
/** "STEP". */
const APPLICATION_ID = 0x5354_4550;
const BUSY_TIMEOUT_MS = 10_000;

const SCHEMA = `
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT_VERSION};
  CREATE TABLE facts (name TEXT PRIMARY KEY, json TEXT NOT NULL, checksum TEXT NOT NULL);
  CREATE TABLE land (name TEXT PRIMARY KEY, type TEXT NOT NULL, rows INTEGER NOT NULL, checksum TEXT NOT NULL, bytes BLOB NOT NULL);
  CREATE TABLE checkpoints (tick INTEGER PRIMARY KEY, rules INTEGER NOT NULL, madeAt INTEGER NOT NULL, size INTEGER NOT NULL, checksum TEXT NOT NULL);
  CREATE TABLE columns (
    tick INTEGER NOT NULL, tableName TEXT NOT NULL, name TEXT NOT NULL, type TEXT NOT NULL, rows INTEGER NOT NULL,
    checksum TEXT NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (tick, tableName, name)
  );
  CREATE TABLE journal (
    seq INTEGER PRIMARY KEY, tick INTEGER NOT NULL, input TEXT NOT NULL, orderId TEXT, body TEXT, checksum TEXT NOT NULL, verdict TEXT
  );
  CREATE INDEX journalByTick ON journal (tick);
  CREATE TABLE mail (id INTEGER PRIMARY KEY AUTOINCREMENT, input TEXT NOT NULL, taken INTEGER NOT NULL DEFAULT 0, verdict TEXT);
  CREATE TABLE tokens (id TEXT PRIMARY KEY, digest TEXT NOT NULL, role TEXT NOT NULL, band TEXT, madeAt INTEGER NOT NULL, expiresAt INTEGER);
`;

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

/** Throws if any table or column is missing. */
function requireSchema(database: Database): void {
  for (const [, table, body] of SCHEMA.matchAll(/CREATE TABLE (\w+) \(([^;]*)\);/g))
    database.prepare(`SELECT ${body.match(/\w+(?= (?:TEXT|INTEGER|BLOB))/g)} FROM ${table} LIMIT 1`).get();
}

export function holdsWorld(folder: string): boolean {
  return existsSync(join(folder, DATABASE_FILE));
}

export function openDatabase(file: string, readOnly: boolean): Database {
  checkHeader(file);
  const database = new DatabaseSync(file, { readOnly, timeout: BUSY_TIMEOUT_MS });
  try {
    refuseNewer(file, (database.prepare('PRAGMA user_version').get() as { user_version: number }).user_version);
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
  database.exec(`PRAGMA page_size = 16384; PRAGMA synchronous = FULL; ${SCHEMA}`);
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
