import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { install, run, viewerStatuses, whileServing } from '../../scripts/installed.mjs';

const folder = mkdtempSync(join(tmpdir(), 'steppe-package-'));
const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
const [, EXAMPLE] = /```js\n(.*?)```/s.exec(readFileSync('docs/library.md', 'utf8')) ?? [];

beforeAll(async () => {
  // `npm test` has built already, and another build would pull the files from under the other tests.
  const packed = await run('.', 'npm', 'pack', '--ignore-scripts', '--json', '--pack-destination', folder);
  write('package.json', '{"type": "module"}');
  await install(folder, `./${JSON.parse(packed)[0].filename}`);
}, 300_000);
afterAll(() => rmSync(folder, { recursive: true }));

test('the installed command serves a stored world and its viewer, to the installed client', async () => {
  write(
    'bot.js',
    `import { connect } from 'steppe/client';
    const client = await connect(process.argv[2], { seeAll: true });
    console.log((await client.order({ do: 'stealth' })).status);
    client.close();`,
  );
  await whileServing(folder, process.execPath, 'node_modules/.bin/steppe', async (link: string) => {
    expect(new Set(await viewerStatuses(link))).toEqual(new Set([200]));
    expect(await run(folder, process.execPath, 'bot.js', link)).toBe('accepted\n');
  });
});

test('the example script prints what the page says', async () => {
  write('example.js', EXAMPLE);
  expect(await run(folder, process.execPath, 'example.js')).toBe(`${/\/\/ (.*)/.exec(EXAMPLE)?.[1]}\n`);
});

test('both libraries have types that need nothing else installed', async () => {
  write(
    'typed.ts',
    `import { connect } from 'steppe/client';
    ${EXAMPLE}
    // @ts-expect-error
    await createWorld({ wildlife: 'many' });
    // @ts-expect-error
    (await connect('')).order({ do: 7 });`,
  );
  const options = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2023'];
  const faults = await run(folder, resolve('node_modules/.bin/tsc'), ...options, 'typed.ts').catch(
    ({ stdout }) => stdout,
  );
  expect(faults).toBe('');
});
