// Regenerates proto/generated from proto/snapshot.fbs, with the flatc on PATH.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const output = join(root, 'proto', 'generated');
const wanted = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).dependencies.flatbuffers;

const found = spawnSync('flatc', ['--version'], { encoding: 'utf8' }).stdout?.trim();
if (!found?.endsWith(` ${wanted}`)) {
  console.error(`This needs flatc ${wanted} on PATH, to match the runtime, and found ${found ?? 'none'}.`);
  console.error(`conda-forge has it: micromamba install -c conda-forge flatbuffers=${wanted}`);
  process.exit(2);
}

rmSync(output, { recursive: true, force: true });
const flags = ['--ts', '--ts-omit-entrypoint', '-o', output, join(root, 'proto', 'snapshot.fbs')];
if (spawnSync('flatc', flags, { stdio: 'inherit' }).status !== 0) process.exit(1);

// The sources also run uncompiled, so their imports name .ts files.
for (const name of readdirSync(output, { recursive: true }).filter((entry) => entry.endsWith('.ts'))) {
  const file = join(output, name);
  writeFileSync(file, readFileSync(file, 'utf8').replace(/(from '\.[^']*)\.js'/g, "$1.ts'"));
}
