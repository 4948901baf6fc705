// Gets a clone ready to run: installs what the lock file names, builds, and with --browser makes sure of a Chromium.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** Output goes to standard error, to leave standard output to whatever runs next. */
function succeeds(command) {
  return spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status === 0;
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** These flags undo what a global install, or a trial run of one, hands down through the environment. */
const INSTALL = 'npm ci --include=dev --global=false --location=project --prefix=. --dry-run=false';

const isInstalled = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json') - 1000;
if (!isInstalled && !succeeds(INSTALL)) fail('The dependencies could not be installed.');
if (!succeeds('npm run --silent build')) fail('The build failed.');

if (process.argv.includes('--browser')) {
  const { findChromium } = await import('./find-chromium.mjs');
  const hasChromium = () =>
    Promise.resolve()
      .then(findChromium)
      .catch((error) => fail(error.message));
  const ways = ['npx playwright-core install chromium'];
  if (process.getuid?.() === 0)
    ways.unshift('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium');
  for (const way of ways) if (!(await hasChromium())) succeeds(way);
  if (!(await hasChromium())) fail('The browser tests need Chromium. Install it, or set STEPPE_CHROMIUM to its path.');
}
