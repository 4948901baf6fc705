import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { blueprintOf } from '../../services/scenario/load.ts';
import { createStoredWorld } from '../../services/store/create.ts';
import { originOf } from '../../services/store/origin.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { TestServer, TOKEN } from '../support/server.ts';

/** Every route that the app was given, whether or not its OpenAPI document lists it. */
const routes: { method: string; url: string }[] = [];
subscribe('fastify.initialization', (message) => {
  (message as { fastify: FastifyInstance }).fastify.addHook('onRoute', ({ method, url }) => {
    for (const one of [method].flat()) routes.push({ method: one, url });
  });
});

/** `/ws` takes its token in the hello. The others hold nothing of the world but its tick. */
const OPEN = ['/healthz', '/readyz', '/api/openapi.json', '/ws'];
const isOpen = (url: string) => OPEN.includes(url) || existsSync(join('dist/viewer', url));

const folder = mkdtempSync(join(tmpdir(), 'steppe-routes-'));
let server: Awaited<ReturnType<typeof TestServer.stored>>;
const tokens: Record<string, string | undefined> = { no: undefined, 'a wrong': `${TOKEN}x` };
let spare: { id: string };
let before: unknown;

const issue = async (body: object) => (await server.post('/api/admin/tokens', body)).json();
const state = async () => [
  await server.read('/api/world?hash=true'),
  await server.read('/api/admin/tokens'),
  await server.storage.store.journal(-1, 2 ** 31),
];

/** With ids that exist, so that a request that got in would do something. */
const pathOf = (url: string) => url.replace('tokens/:id', `tokens/${spare.id}`).replace(/:\w+/, 'red');

async function answers(wanted: typeof routes, headers: Record<string, string>) {
  const asked = wanted.map(async ({ method, url }) => {
    const response = await fetch(server.url + pathOf(url), { method, headers });
    const text = await response.text();
    return { method, url, status: response.status, fields: text && Object.keys(JSON.parse(text)).join() };
  });
  return Promise.all(asked);
}

const refused = (wanted: typeof routes, status: number) =>
  wanted.map((route) => ({ ...route, status, fields: route.method === 'HEAD' ? '' : 'code,message' }));

beforeAll(async () => {
  const red = { name: 'red', species: 'human', role: 'member', band: 'red', at: [1000, 1000] };
  const blueprint = await blueprintOf({ terrain: 'flat', creatures: [red] });
  const pool = await WorldPool.create(blueprint, 1);
  await createStoredWorld(folder, originOf('test', blueprint), pool).finally(() => pool.close());
  server = await TestServer.stored(folder);
  await server.tick(2);
  await server.post('/api/admin/pause');
  spare = await issue({});
  const { id, token } = await issue({ band: 'red' });
  expect((await server.get('/api/world', token)).status).toBe(200);
  await server.server.served.revoke(id);
  tokens['a revoked'] = token;
  before = await state();
});
afterEach(() => server.dismissVisitors());
afterAll(() => server.close().finally(() => rmSync(folder, { recursive: true })));

test.each(['no', 'a wrong', 'a revoked'])('with %s token, nothing is read or changed', async (kind) => {
  const token = tokens[kind];
  const guarded = routes.filter(({ url }) => !isOpen(url));
  expect(guarded).toContainEqual({ method: 'DELETE', url: '/api/admin/tokens/:id' });
  expect(guarded).toContainEqual({ method: 'HEAD', url: '/metrics' });
  expect(await answers(guarded, token ? { authorization: `Bearer ${token}` } : {})).toEqual(refused(guarded, 401));

  const { socket, inbox, closed } = await server.open();
  const rest = [{ type: 'view' }, { type: 'order', id: 'a', do: 'stealth' }, { type: 'step' }];
  for (const message of [...rest, { type: 'hello', token, band: 'red' }, ...rest]) socket.send(JSON.stringify(message));
  expect(await closed).toBe(1008);
  expect(inbox.map((message) => ('code' in message ? message.code : message.type))).toEqual([
    ...rest.map(() => 'hello-first'),
    'unauthorized',
    1008,
  ]);
  expect(await state()).toEqual(before);
});

test.each(['https://other.example', 'http://127.0.0.1:1', 'null', ''])(
  "from the Origin %j, not even the admin's token reads or changes anything",
  async (origin) => {
    expect(await answers(routes, { origin, authorization: `Bearer ${TOKEN}` })).toEqual(refused(routes, 403));
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}/ws`, { headers: { origin } });
    await expect(once(socket, 'open')).rejects.toThrow('403');
    expect(await state()).toEqual(before);
  },
);

test("a user's text comes back as JSON, and never in a header or a metric", async () => {
  const text = encodeURIComponent('<img>\r\nset-cookie: a=b');
  for (const response of [
    await server.post(`/api/admin/bands/${text}/link`),
    await server.get(`/api/terrain?${text}=1`),
    await server.get(`/${text}`),
    await server.get(`/api/creatures/${text}%`),
  ]) {
    expect(response.ok).toBe(false);
    expect(response.headers.get('content-type')).toMatch(/^application\/json/);
    expect([...response.headers].join()).not.toMatch(/<img|cookie/);
  }
  expect(await (await server.get('/metrics')).text()).not.toMatch(/<img|cookie/);
});

test('the metrics count what happened, and the hosting page lists each of them', async () => {
  await server.join();
  const text = await (await server.get('/metrics')).text();
  const value = (name: string) => Number(text.split(`\nsteppe_${name} `)[1]?.split('\n')[0]);
  const counts = [
    'tick',
    'tick_seconds_count',
    'creatures',
    'clients',
    'paused',
    'frames_total',
    'skipped_frames_total',
  ];
  expect(counts.map(value)).toEqual([2, 2, 1, 1, 1, 1, 0]);
  for (const name of ['sent_bytes_total', 'checkpoint_age_seconds', 'phase_seconds_total{phase="decide"}'])
    expect(value(name), name).toBeGreaterThan(0);
  const page = readFileSync('docs/hosting.md', 'utf8');
  const names = Array.from(text.matchAll(/^# TYPE (\S+)/gm), ([, name]) => name);
  expect(names.filter((name) => !page.includes(name))).toEqual([]);
});
