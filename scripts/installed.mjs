// Installs the package as a stranger would, and tries what was installed. For the package's test and try-installs.mjs.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';

/** Without the settings that a surrounding npm hands down, and with compilers that fail. */
const STRANGER = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache)$)/.test(name)),
  ),
  CC: 'false',
  CXX: 'false',
  STEPPE_ADMIN_TOKEN: 'a-token-for-trying',
};

export async function run(cwd, command, ...words) {
  return (await promisify(execFile)(command, words, { cwd, env: STRANGER, maxBuffer: 1 << 26 })).stdout;
}

/** A dependency that wants a newer Node fails it. */
export const install = (cwd, ...words) =>
  run(cwd, 'npm', 'install', '--engine-strict', '--prefer-offline', '--no-audit', '--no-fund', ...words);

/** Serves a stored world, and lends `use` its link. */
export async function whileServing(cwd, node, steppe, use) {
  const words = [steppe, 'serve', 'world', '--scenario', 'ambush', '--workers', '1', '--port', '0', '--json'];
  const server = spawn(node, words, { cwd, env: STRANGER });
  const ended = once(server, 'close');
  const log = [];
  server.stderr.on('data', (text) => log.push(text));
  try {
    const failure = ended.then(() => Promise.reject(new Error(`The server ended: ${log.join('')}`)));
    const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), failure]);
    return await use(`${JSON.parse(line).url}/#token=${STRANGER.STEPPE_ADMIN_TOKEN}`);
  } finally {
    server.kill();
    await ended;
  }
}

/** The status of each script and style sheet that the viewer's page names. */
export async function viewerStatuses(link) {
  const page = await (await fetch(link)).text();
  const paths = Array.from(page.matchAll(/"(\.\/[^"]+\.(?:js|css))"/g), ([, path]) => path);
  return Promise.all(paths.map(async (path) => (await fetch(new URL(path, link), { method: 'HEAD' })).status));
}
