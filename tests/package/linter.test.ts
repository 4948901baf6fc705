import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');

/** The rules that fail on these files, under the project's own configuration. */
function lint(files) {
  const folder = mkdtempSync(join(tmpdir(), 'steppe-lint-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const name of ['biome.json', '.gitignore', 'scripts/one-history.grit'])
    cpSync(join(ROOT, name), join(folder, name));
  for (const [path, from] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      `import type { Thing as Other } from '${from}';\n\nexport type Thing = Other[];\n`,
    );
  }
  const { stdout } = spawnSync(join(ROOT, 'node_modules/.bin/biome'), ['lint', '--reporter=github'], {
    cwd: folder,
    encoding: 'utf8',
  });
  return [...new Set(stdout.match(/(?<=^::error title=lint\/\w+\/)\w+/gm))];
}

it('fails on a cycle of imports that are only types', () => {
  expect(lint({ 'services/a.ts': './b.ts', 'services/b.ts': './a.ts' })).toEqual(['noImportCycles']);
});

it.each([
  ['services/host/a.ts', '../../workers/sim/tick.ts'],
  ['services/store/a.ts', '../../workers/sim/rules/state/world.ts'],
  ['workers/pool/a.ts', '../sim/engine/math/units.ts'],
  ['bench/a.ts', '../workers/sim/tick.ts'],
  ['workers/sim/engine/space/a.ts', '../../rules/state/world.ts'],
  ['workers/sim/rules/life/a.ts', '../../tick.ts'],
  ['workers/sim/rules/life/a.ts', '../../../pool/saved.ts'],
  ['workers/sim/rules/life/a.ts', 'node:fs'],
])('fails on %s importing %s', (path, from) => {
  expect(lint({ [path]: from })).toEqual(['noRestrictedImports']);
});

it('passes an import of the index', () => {
  expect(lint({ 'services/host/a.ts': '../../workers/sim/index.ts' })).toEqual([]);
});
