// Installs the last commit from a tarball and from git, serves a world from each, and compares hashes across the Node
// binaries given: node scripts/try-installs.mjs [NODE...]
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { install, run, viewerStatuses, whileServing } from './installed.mjs';

const nodes = [process.execPath, ...process.argv.slice(2).map((path) => resolve(path))];
const repository = new URL('..', import.meta.url).href.replace(/\/$/, '');
const scratch = mkdtempSync(join(tmpdir(), 'steppe-installs-'));
const HISTORY = ['run', 'steppe', '--wildlife', '4000', '--squares', '1x1', '--ticks', '600', '--json'];

try {
  await run(scratch, 'git', 'clone', repository, 'clone');
  const tarball = join(
    scratch,
    (await run(join(scratch, 'clone'), 'npm', 'pack', '--pack-destination', scratch)).trim().split('\n').at(-1),
  );
  const ways = {
    tarball: ['node_modules/.bin/steppe', tarball],
    git: ['node_modules/.bin/steppe', `git+${repository}`],
    'git-global': [
      'bin/steppe',
      '--global',
      '--install-links',
      '--prefix',
      join(scratch, 'git-global'),
      `git+${repository}`,
    ],
  };
  const hashes = new Set();
  for (const [way, [steppe, ...words]] of Object.entries(ways)) {
    const folder = join(scratch, way);
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{}');
    await install(folder, ...words);
    for (const node of nodes) {
      assert.deepEqual(new Set(await whileServing(folder, node, steppe, viewerStatuses)), new Set([200]));
      const { hash } = JSON.parse(await run(folder, node, steppe, ...HISTORY));
      hashes.add(hash);
      console.log(`${way}, Node ${(await run(folder, node, '--version')).trim()}: serves its viewer; hash ${hash}`);
    }
  }
  assert.equal(hashes.size, 1, 'The hashes differ.');
} finally {
  rmSync(scratch, { recursive: true });
}
