// Bundles the worker, with every `world` parameter in the simulation bound to the thread's own world.
//
// The source passes the world about, which keeps it pure and lets one process hold many. V8 then has to load and check
// a column at every use. As a module constant, the columns' addresses and lengths and every setting are compiled in,
// which takes about a third off the tick. The tests compare the hashes of the bundle and of the source.
import { resolve, sep } from 'node:path';
import { build } from 'rolldown';

const WORKER = resolve('dist/workers/worker.js');
const OWN_WORLD = resolve('dist/workers/own-world.js');

const bindWorld = {
  name: 'bind-world',
  transform(code, file) {
    if (!resolve(file).startsWith(resolve('dist/workers/sim') + sep)) return null;
    const bound = code.replace(/^((?:export )?function \w+\()world\b/gm, '$1_world');
    return bound === code ? null : `import { world } from ${JSON.stringify(OWN_WORLD)};\n${bound}`;
  },
};

await build({
  input: WORKER,
  platform: 'node',
  external: (id) => /^[a-z@][\w@/.:-]*$/.test(id),
  plugins: [bindWorld],
  output: { file: resolve('dist/workers/worker.bundle.js'), format: 'esm' },
});
