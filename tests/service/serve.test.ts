import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, afterEach, expect, test } from 'vitest';
import { handOverLink } from '../../services/host/link.ts';
import { Visitor } from '../support/server.ts';

const folder = mkdtempSync(join(tmpdir(), 'steppe-test-'));
const scenario = join(folder, 'herd.json');
writeFileSync(scenario, JSON.stringify({ terrain: 'flat', wildlife: 50 }));
let child: ChildProcess | undefined;
afterEach(() => child?.kill());
afterAll(() => rmSync(folder, { recursive: true }));

function serve(flags: string[], token = '', nodeFlags: string[] = []) {
  const command = [
    ...nodeFlags,
    'dist/services/cli/main.js',
    'serve',
    '--scenario',
    scenario,
    '--workers',
    '1',
    ...flags,
  ];
  const started = spawn(process.execPath, command, { env: { ...process.env, STEPPE_ADMIN_TOKEN: token } });
  child = started;
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) started[name].on('data', (text) => (output[name] += text));
  return { output, exited: once(started, 'close').then(([code]) => code) };
}

test.each([
  ['SIGINT', ''],
  ['SIGTERM', 'chosen+token'],
] as const)('serve ticks by itself, keeps its link private, and stops cleanly on %s', async (signal, chosen) => {
  const { output, exited } = serve(['--port', '0', '--json'], chosen);
  await expect.poll(() => output.stdout && output.stderr, { timeout: 60_000 }).toContain('link.txt');
  const { url } = JSON.parse(output.stdout);
  const { file } = JSON.parse(output.stderr.split('\n')[0]);
  const link = new URL(readFileSync(file, 'utf8'));
  const token = new URLSearchParams(link.hash.slice(1)).get('token') ?? '';
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect([link.origin, link.hostname]).toEqual([url, '127.0.0.1']);
  expect(token).toEqual(chosen || expect.stringMatching(/^[\w-]{32}$/));

  const visitor = new Visitor(`ws://${link.host}/ws`);
  await visitor.client.hello({ token });
  await expect.poll(() => visitor.all('frame').length, { timeout: 60_000 }).toBeGreaterThan(1);
  child?.kill(signal);
  expect([await visitor.closed, await exited]).toEqual([1001, 0]);
  expect(output.stdout + output.stderr).not.toContain(token);
  expect(existsSync(file)).toBe(false);
});

test("plain Node steps serve --lockstep with the package's client, and a signal stops it", async () => {
  const { output, exited } = serve(['--port', '0', '--json', '--lockstep'], 'secret');
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain('url');
  const bot = `import { connect } from 'steppe/client';
    const client = await connect(process.argv[1]);
    console.log(JSON.stringify([client.welcome.tick, await client.step(30), client.creatures.length]));
    client.close();`;
  const link = `${JSON.parse(output.stdout).url}/#token=secret`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', bot, link]);
  expect(JSON.parse(stdout)).toEqual([0, 30, 50]);
  child?.kill('SIGTERM');
  expect(await exited).toBe(0);
});

test('a terminal is shown the link itself', () => {
  const lines: string[] = [];
  handOverLink('http://127.0.0.1:8080', 'abc', { isTTY: true, write: (line) => lines.push(line) }, (file) =>
    lines.push(file),
  );
  expect(lines).toEqual(['Open http://127.0.0.1:8080/#token=abc\n']);
});

test('a port in use gets a plain message and status 2', async () => {
  const squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  const { port } = squatter.address() as AddressInfo;
  const { output, exited } = serve(['--port', String(port)]);
  expect(await exited).toBe(2);
  squatter.close();
  expect(output.stderr).toContain(`Port ${port} is already in use`);
  expect(output.stderr.trim().split('\n').length).toBe(1);
});

test('a worker that dies in a tick stops the server loudly, with status 1', async () => {
  const saboteur = join(folder, 'end-a-worker.mjs');
  // One that dies between tasks is simply replaced, so this ends it as it is handed one.
  writeFileSync(
    saboteur,
    `process.on('worker', (worker) => process.once('SIGUSR2', () => {
      MessagePort.prototype.postMessage = () => worker.terminate();
    }));`,
  );
  const { output, exited } = serve(['--port', '0'], '', ['--import', saboteur]);
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain('Serving 50 creatures');
  child?.kill('SIGUSR2');
  expect(await exited).toBe(1);
  expect(output.stderr).toMatch(/The server is stopping, because the world cannot go on.*worker/i);
});
