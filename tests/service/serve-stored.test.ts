import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { serveBuilt } from '../support/crashes.ts';
import { MAIN } from '../support/main.ts';

const root = mkdtempSync(join(tmpdir(), 'steppe-serve-'));
const folder = join(root, 'world');

function refusalOf(...words: string[]): string {
  const command = [MAIN, 'serve', folder, '--port', '0', ...words];
  const { status, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8', timeout: 30_000 });
  expect(status).toBe(2);
  return stderr;
}

afterAll(() => rmSync(root, { recursive: true }));

test('serve makes a world only when asked, and refuses one that is locked or conflicts', async () => {
  expect(refusalOf()).toMatch(/holds no world/);
  expect(existsSync(folder)).toBe(false);

  const small = ['--create', '--squares', '1x1', '--wildlife', '50'];
  const first = await serveBuilt(folder, ...small, '--workers', 1);
  try {
    expect(refusalOf(...small)).toMatch(/is locked/);
  } finally {
    expect(await first.stop('SIGTERM')).toBe(0);
  }

  const bytes = readFileSync(join(folder, 'world.db'));
  expect(refusalOf(...small, '--seed', '99')).toMatch(/conflicts/);
  expect(readFileSync(join(folder, 'world.db')).equals(bytes)).toBe(true);
});
