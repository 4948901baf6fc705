// Tests run against dist/, so Vitest runs this first, to rebuild whatever is older than its source.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SETTINGS = ['package-lock.json', 'tsconfig.base.json'];
const BUILDS = [
  {
    script: 'build:server',
    sources: ['proto', 'workers', 'services', 'bench', 'scripts/bundle.mjs', 'tsconfig.json', ...SETTINGS],
    // One from each step, so that a build that stopped halfway does not count.
    outputs: ['dist/services/cli/main.js', 'dist/bundle/worker.js'],
  },
  { script: 'build:viewer', sources: ['proto', 'viewer', ...SETTINGS], outputs: ['dist/viewer/index.html'] },
];

/** A folder's own time counts too, because that is all that removing or moving a file changes. */
function lastChange(path) {
  const status = statSync(path, { throwIfNoEntry: false });
  if (!status?.isDirectory()) return status?.mtimeMs ?? 0;
  const names = readdirSync(path).filter((name) => name !== 'node_modules');
  return Math.max(status.mtimeMs, ...names.map((name) => lastChange(join(path, name))));
}

/** Throws if a build fails, so that no test runs. */
export function rebuildIfStale(root) {
  const times = (paths) => paths.map((path) => lastChange(join(root, path)));
  for (const { script, sources, outputs } of BUILDS) {
    if (Math.max(...times(sources)) < Math.min(...times(outputs))) continue;
    console.error(`The build is out of date. Running ${script}.`);
    execSync(`npm run --silent ${script}`, { cwd: root, stdio: ['ignore', 2, 2] });
  }
}

export default function setup(project) {
  rebuildIfStale(project.config.root);
  project.onTestsRerun(() => rebuildIfStale(project.config.root));
}
