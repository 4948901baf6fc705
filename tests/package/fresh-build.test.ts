import { mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rebuildIfStale } from '../../scripts/fresh-build.mjs';
import { scratch } from '../support/built.ts';

/** A project that was built after its last change, and whose builds only say that they ran. */
function builtProject(server = 'echo server>>log') {
  const file = scratch();
  file('package.json', JSON.stringify({ scripts: { 'build:server': server, 'build:viewer': 'echo viewer>>log' } }));
  const folders = ['services', 'viewer', 'dist/services/cli', 'dist/bundle', 'dist/viewer'];
  for (const folder of folders) mkdirSync(file(folder), { recursive: true });
  for (const path of [file('services/a.ts', ''), file('viewer/a.ts', ''), file('services'), file('viewer')]) {
    utimesSync(path, 1000, 1000);
  }
  for (const output of ['services/cli/main.js', 'bundle/worker.js', 'viewer/index.html']) {
    utimesSync(file(`dist/${output}`, ''), 2000, 2000);
  }
  file('log', '');
  return file;
}

test.each([
  ['nothing has changed', () => {}, ''],
  ['a source is edited', (file) => writeFileSync(file('services/a.ts'), '1'), 'server'],
  ['a source is removed', (file) => rmSync(file('services/a.ts')), 'server'],
  ['the bundle is missing', (file) => rmSync(file('dist/bundle/worker.js')), 'server'],
  ['the viewer is edited', (file) => writeFileSync(file('viewer/a.ts'), '1'), 'viewer'],
])('when %s, only what is stale is rebuilt', (_, change, rebuilt) => {
  const file = builtProject();
  change(file);
  rebuildIfStale(file('.'));
  expect(readFileSync(file('log'), 'utf8').trim()).toBe(rebuilt);
});

test('a build that fails stops the run', () => {
  const file = builtProject('exit 1');
  file('services/a.ts', '1');
  expect(() => rebuildIfStale(file('.'))).toThrow('build:server');
});
