import type { DatabaseSyncInstance } from '@photostructure/sqlite';

/** "STEP". */
export const APPLICATION_ID = 0x5354_4550;

/** What each format adds to the one before, from format 1 on. Never change an entry that has been released. */
const MIGRATIONS = [
  `CREATE TABLE facts (name TEXT PRIMARY KEY, json TEXT NOT NULL, checksum TEXT NOT NULL);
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
  CREATE TABLE tokens (id TEXT PRIMARY KEY, digest TEXT NOT NULL, role TEXT NOT NULL, band TEXT, madeAt INTEGER NOT NULL, expiresAt INTEGER);`,

  `CREATE TABLE recentOrders (
    band INTEGER NOT NULL, seq INTEGER NOT NULL, tick INTEGER NOT NULL, orderId TEXT NOT NULL, body TEXT, verdict TEXT NOT NULL,
    PRIMARY KEY (band, seq)
  ) WITHOUT ROWID;
  CREATE INDEX tokensByExpiry ON tokens (expiresAt);`,
];

export const FORMAT_VERSION = MIGRATIONS.length;

export function formatOf(database: DatabaseSyncInstance): number {
  return database.prepare('PRAGMA user_version').get().user_version;
}

/** Call it in a transaction. An empty database is in format 0. */
export function migrate(database: DatabaseSyncInstance): void {
  const steps = MIGRATIONS.slice(formatOf(database));
  if (steps.length > 0) database.exec(`${steps.join('\n')} PRAGMA user_version = ${FORMAT_VERSION}`);
}

/** Throws if any table or column of the database's own format is missing. */
export function requireSchema(database: DatabaseSyncInstance): void {
  const schema = MIGRATIONS.slice(0, Math.max(1, formatOf(database))).join('\n');
  for (const [, table, body] of schema.matchAll(/CREATE TABLE (\w+) \(([^;]*);/g))
    database.prepare(`SELECT ${body.match(/\w+(?= (?:TEXT|INTEGER|BLOB))/g)} FROM ${table} LIMIT 1`).get();
}
