// Bundles what `tsc` has written into dist/bundle: the command, and the entry of each kind of thread.
import { chmodSync, readFileSync } from 'node:fs';
import { build } from 'rolldown';
import { markBundle } from '../dist/workers/compiler/source.js';

/** After rendering, which drops comments. */
const markForCompiler = {
  name: 'mark-for-compiler',
  generateBundle(_, files) {
    for (const chunk of Object.values(files)) chunk.code = markBundle(chunk.code, 'BUNDLE_SCOPE');
  },
};

/** TypeBox is hundreds of small files, which take Node longer to load than all of Steppe. Other packages stay outside. */
const isExternal = (id) => /^[a-z@][\w@/.:-]*$/.test(id) && !/^(dist|typebox)(\/|$)/.test(id);
const common = { platform: 'node', external: isExternal, checks: { pluginTimings: false } };

await build({
  ...common,
  input: { steppe: 'dist/services/cli/main.js', 'storage-worker': 'dist/services/store/live/storage-worker.js' },
  plugins: [
    {
      name: 'licence',
      buildStart() {
        const source = readFileSync('node_modules/typebox/license');
        this.emitFile({ type: 'asset', fileName: 'typebox-licence.txt', source });
      },
    },
  ],
  output: { dir: 'dist/bundle', format: 'esm', cleanDir: true },
});

// npm does this only when it first links the command, and each build writes the file anew.
chmodSync('dist/bundle/steppe.js', 0o755);

// Each in one file, so that every name is in one scope.
for (const [name, input] of [
  ['worker', 'dist/workers/pool/worker.js'],
  ['local', 'dist/workers/local/index.js'],
])
  await build({
    ...common,
    input,
    plugins: [markForCompiler],
    output: { file: `dist/bundle/${name}.js`, format: 'esm' },
  });
