import { execFile } from 'node:child_process';
import { expect, test } from 'vitest';

const LOOPER = `const { Worker } = require('node:worker_threads');
const watch = new Worker(new URL(process.argv[1]), { workerData: { patienceMs: 50 }, execArgv: [] });
watch.postMessage('Repeat it with this.');
(function endless() { for (;;); })();`;

test('an endless loop ends the run with its report', async () => {
  const watch = new URL('./hang-watch.mjs', import.meta.url).href;
  const { signal, stdout } = await new Promise((resolve) => {
    execFile(process.execPath, ['-e', LOOPER, watch], { timeout: 100_000 }, (error, stdout) =>
      resolve({ signal: error?.signal, stdout }),
    );
  });
  expect(signal).toBe('SIGKILL');
  expect(stdout).toMatch(/^Repeat it with this.\n {2}The main thread was /);
});
