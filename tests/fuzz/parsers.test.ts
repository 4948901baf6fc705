import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { fuzz } from './fuzz.ts';
import { parsersIn } from './parsers.ts';

const folder = mkdtempSync(join(tmpdir(), 'steppe-fuzz-'));
afterAll(() => rmSync(folder, { recursive: true }));

test.each(Object.entries(await parsersIn(folder)))('a spoiled %s is read soundly, or refused', async (_, parser) => {
  expect((await fuzz(parser, 1, 60)).refused).toBeGreaterThan(0);
});
