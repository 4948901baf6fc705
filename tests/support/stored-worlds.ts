import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './built.ts';

export const FIXTURES = join(import.meta.dirname, '../fixtures');

/** SQLite writes to what it opens, so tests only ever open copies. */
export function copyOfFixture(name, folder = scratch()('world')) {
  cpSync(join(FIXTURES, name), folder, { recursive: true });
  return folder;
}

/** What the version that made the fixture accepted. */
export const recordOfFixture = (name) => JSON.parse(readFileSync(join(FIXTURES, `${name}.json`), 'utf8'));
