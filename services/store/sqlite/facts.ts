import type { Database } from './database.ts';
import { checksumOf, Damage } from './packing.ts';

/** A fact is a named JSON value with a checksum. */
export function readFact<Value>(database: Database, name: string): Value | undefined {
  const row = database.prepare('SELECT json, checksum FROM facts WHERE name = ?').get(name);
  if (row && checksumOf(row.json) !== row.checksum) throw new Damage(`its record of "${name}" fails its checksum`);
  return row && JSON.parse(row.json);
}

export function writeFact(database: Database, name: string, value: unknown): void {
  const json = JSON.stringify(value);
  database.prepare('INSERT OR REPLACE INTO facts VALUES (?, ?, ?)').run(name, json, checksumOf(json));
}
