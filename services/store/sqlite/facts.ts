import { fromStoredJson, toStoredJson } from '../../../workers/sim/index.ts';
import type { Database } from './database.ts';
import { checksumOf, Damage } from './packing.ts';

/** A fact is a named JSON value with a checksum. */
export function readFact<Value>(database: Database, name: string): Value | undefined {
  const row = database.prepare('SELECT json, checksum FROM facts WHERE name = ?').get(name);
  if (row && checksumOf(row.json) !== row.checksum) throw new Damage(`its record of "${name}" fails its checksum`);
  return row && fromStoredJson<Value>(row.json);
}

export function writeFact(database: Database, name: string, value: unknown): void {
  const json = toStoredJson(value);
  database.prepare('INSERT OR REPLACE INTO facts VALUES (?, ?, ?)').run(name, json, checksumOf(json));
}
