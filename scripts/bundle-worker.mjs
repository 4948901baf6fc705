// Bundles the worker, and lists the bundle's top-level names in BUNDLE_SCOPE. The compiler reads a function's source
// from the function itself, and needs that list to know what the names in it stand for.
import { parse } from 'acorn';
import { build } from 'rolldown';

function namesDeclaredIn(code) {
  const { body } = parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
  const declared = body.flatMap((node) => (node.type === 'FunctionDeclaration' ? node : (node.declarations ?? [])));
  return declared.flatMap(({ id }) => id.name ?? []);
}

const listScope = {
  name: 'list-scope',
  renderChunk: (code) => `${code}\nObject.assign(BUNDLE_SCOPE, { ${namesDeclaredIn(code).join(', ')} });\n`,
};

await build({
  input: 'dist/workers/worker.js',
  platform: 'node',
  external: (id) => /^[a-z@][\w@/.:-]*$/.test(id) && !id.startsWith('dist/'),
  plugins: [listScope],
  checks: { pluginTimings: false },
  output: { file: 'dist/workers/worker.bundle.js', format: 'esm' },
});
