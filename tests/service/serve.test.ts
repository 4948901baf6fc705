import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, afterEach, expect, test } from 'vitest';
import { handOverLink } from '../../services/access/link.ts';
import { createLogger } from '../../services/http/logger.ts';
import { ENVIRONMENT, MAIN } from '../support/main.ts';
import { Visitor } from '../support/server.ts';

const folder = mkdtempSync(join(tmpdir(), 'steppe-test-'));
const scenario = join(folder, 'herd.json');
writeFileSync(scenario, JSON.stringify({ terrain: 'flat', wildlife: 50 }));
let child: ChildProcess | undefined;
afterEach(() => child?.kill());
afterAll(() => rmSync(folder, { recursive: true }));

function serve(flags: string[], token = '', nodeFlags: string[] = [], variables = {}) {
  const command = [...nodeFlags, MAIN, 'serve', '--scenario', scenario, '--workers', '1', ...flags];
  const started = spawn(process.execPath, command, {
    env: { ...ENVIRONMENT, STEPPE_ADMIN_TOKEN: token, ...variables },
  });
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

test('settings come from the environment, a flag overrides one, and the log is JSON without the token', async () => {
  const { output, exited } = serve(['--send-rate', '5'], 'the-secret', [], {
    STEPPE_PORT: '0',
    STEPPE_JSON: 'true',
    STEPPE_PUBLIC: 'false',
    STEPPE_SEND_RATE: '3',
    STEPPE_HOST: '',
    STEPPE_LOG_LEVEL: 'debug',
    STEPPE_TRUST_PROXY: '127.0.0.1',
  });
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain('url');
  const { url } = JSON.parse(output.stdout);
  const headers = { authorization: 'Bearer the-secret', 'x-forwarded-for': '203.0.113.9' };
  expect((await fetch(`${url}/api/world`)).status).toBe(401);
  for (const path of ['api/creatures/the-secret?token=the-secret', 'the-secret', 'the-secret%'])
    expect((await fetch(`${url}/${path}`, { headers })).ok).toBe(false);
  const visitor = new Visitor(`${url.replace('http', 'ws')}/ws?token=the-secret`);
  expect((await visitor.client.hello({ token: 'the-secret' })).sendRate).toBe(5);
  visitor.socket.close(1000, 'the-secret');
  await expect.poll(() => output.stderr, { timeout: 60_000 }).toContain('A websocket closed');
  child?.kill('SIGTERM');
  expect(await exited).toBe(0);

  expect(output.stderr).not.toContain('the-secret');
  const entries = output.stderr.match(/.+/g)?.map((line) => JSON.parse(line));
  expect(entries).toContainEqual(
    expect.objectContaining({ level: 'debug', route: '/api/creatures/:id', status: 404, address: '203.0.113.9' }),
  );
  expect(entries).toContainEqual(
    expect.objectContaining({ level: 'info', signal: 'SIGTERM', time: expect.any(String) }),
  );
});

test('a switch that is neither true nor false is bad input', async () => {
  const { output, exited } = serve(['--port', '0'], '', [], { STEPPE_PUBLIC: 'maybe' });
  expect([await exited, output.stderr]).toEqual([2, 'STEPPE_PUBLIC: Give true or false.\n']);
});

test("a user's text cannot forge an entry in the log, or drive a terminal", () => {
  const text = 'red\n{"level":"error"}\r\u001b[2J';
  const [json, plain] = ['json', 'text'].map((format) => {
    let written = '';
    createLogger('info', format, { write: (line) => (written += line) }).warn(text);
    return written;
  });
  expect(json.match(/.+/g)?.map((line) => JSON.parse(line).msg)).toEqual([text]);
  expect(plain).toBe('red\n  {"level":"error"}\\u000d\\u001b[2J\n');
});

test('a lost storage worker stops the server with status 1, and the log says so', async () => {
  const saboteur = join(folder, 'end-the-storage.cjs');
  // It exits by itself, since ending a thread in the middle of a call to SQLite can abort the process.
  writeFileSync(
    saboteur,
    `const { threadId } = require('node:worker_threads');
    const [channel, threads] = [new BroadcastChannel('sabotage'), []];
    channel.onmessage = ({ data }) => data === threadId && process.exit(1);
    channel.unref();
    process.on('worker', (worker) => threads.push(worker.threadId));
    // It started just before the pool's one worker.
    process.on('SIGUSR2', () => channel.postMessage(threads.at(-2)));`,
  );
  const { output, exited } = serve(['--port', '0'], '', ['--require', saboteur], { STEPPE_DIR: join(folder, 'world') });
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain('Serving 50 creatures');
  child?.kill('SIGUSR2');
  expect(await exited).toBe(1);
  expect(output.stderr.match(/.+/g)?.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ level: 'error', msg: expect.stringContaining('its storage worker was lost') }),
  );
});
