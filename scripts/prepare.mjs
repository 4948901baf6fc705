// npm runs this before it packs, on installing from git, and after every `npm ci` or `npx` in a clone. Only the first
// two need a build: in a clone, `npm start`, `npm test` and `npm run build` make their own.
import { realpathSync, rmSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const { INIT_CWD = '.', npm_command, npm_config_global, npm_config_ignore_scripts } = process.env;
const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)));

const isRunFromClone = (realpathSync(INIT_CWD) + sep).startsWith(root + sep);
const isForElsewhere = !isRunFromClone || npm_config_global === 'true' || ['pack', 'publish'].includes(npm_command);

// Some versions of npm run this even under --ignore-scripts.
if (isForElsewhere && npm_config_ignore_scripts !== 'true') {
  // What was built from a file that has since gone must not be shipped.
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  await import('./set-up.mjs');
}
