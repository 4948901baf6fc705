import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Piscina } from 'piscina';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { Playback } from '../../services/host/playback.ts';
import { blueprintOf } from '../../services/scenario/load.ts';
import { createStoredWorld } from '../../services/store/create.ts';
import { originOf } from '../../services/store/origin.ts';
import { recover } from '../../services/store/recover.ts';
import { checksumOf } from '../../services/store/sqlite/packing.ts';
import { WorldStore, withStore } from '../../services/store/sqlite/world-store.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { TestServer, type Visitor } from '../support/server.ts';

const SCENARIO = {
  terrain: 'flat',
  creatures: [{ name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000] }],
};
const root = mkdtempSync(join(tmpdir(), 'steppe-stored-'));
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000 });
let folder: string;
let world: Awaited<ReturnType<typeof TestServer.stored>>;

async function start(options: Parameters<typeof TestServer.stored>[1] = {}): Promise<Visitor> {
  folder = mkdtempSync(join(root, 'world-'));
  const blueprint = await blueprintOf(SCENARIO);
  const pool = await WorldPool.create(blueprint, 1);
  await createStoredWorld(folder, originOf('test', blueprint), pool).finally(() => pool.close());
  world = await TestServer.stored(folder, options);
  return world.join({ band: 'red' });
}

async function restart(): Promise<void> {
  await world.close();
  world = await TestServer.stored(folder);
}

const walk = ({ socket }: Visitor, id: string, x = 3000) =>
  socket.send(JSON.stringify({ type: 'order', id, do: 'goto', at: [x, 1000] }));
const firstReceipts = (visitor: Visitor, id: string) =>
  visitor.all('receipt').filter((receipt) => receipt.id === id && receipt.creature === undefined);
const threadsOf = (pool: WorldPool) => (pool as unknown as { piscina: Piscina }).piscina;

afterEach(() => world.close());
afterAll(() => rmSync(root, { recursive: true }));

test('a restart keeps the hash, order ids and tokens, past a damaged checkpoint', async () => {
  const before = await start();
  const token = await world.tokenFor('red');
  walk(before, 'a');
  await world.tick(20);
  const hash = await world.pool.read('hash');
  await restart();
  expect(await world.pool.read('hash')).toBe(hash);
  expect(world.log).toEqual([]);

  await world.storage.store.database.exec("UPDATE columns SET bytes = x'00' WHERE tick = 20");
  await restart();
  expect(world.log.join()).toMatch(/tick 20 is damaged/);
  expect(await world.pool.read('hash')).toBe(hash);
  expect((await world.storage.store.readCheckpoint(20)).tick).toBe(20);

  await world.tick();
  expect(await world.storage.store.journal(20, 21)).toMatchObject([{ input: { type: 'leave', band: 0 } }]);
  const after = await world.join({ token, since: before.client.seq });
  expect(after.last('caught-up').lost).toBe(true);
  expect(after.last('band').creatures[0].orders).toMatchObject([{ id: 'a' }]);
  walk(after, 'a');
  walk(after, 'a', 5);
  await world.tick();
  expect(firstReceipts(after, 'a')).toMatchObject([
    { status: 'accepted', tick: 1, duplicate: true },
    { code: 'id-reused' },
  ]);
  expect((await world.post('/api/admin/reset')).status).toBe(409);
});

test('tokens and invitations from another process are heeded, and so is expiry', async () => {
  await start();
  const { store } = world.storage;
  const key = { id: 'k', digest: checksumOf('k'), role: 'spectator', band: null, madeAt: 0, expiresAt: null } as const;
  await store.addToken(key);
  const guest = await world.join({ token: 'k' });
  await withStore(folder, { readOnly: false }, (other) => other.database.exec('UPDATE tokens SET expiresAt = 1'));
  expect(await guest.closed).toBe(1008);
  expect((await world.get('/api/world', 'k')).status).toBe(401);

  await world.post('/api/admin/pause');
  const request = await store.postRequest({ type: 'band', name: 'gold', near: 0 });
  await eventually(async () => expect(await store.answerTo(request)).toMatchObject({ status: 'accepted' }));
  expect(await store.fact('url')).toBe(world.url);
});

test('a full disk rejects orders and pauses the world until there is room', async () => {
  const player = await start();
  const { database } = world.storage.store;
  await database.exec('PRAGMA max_page_count = 1');
  // Too long for any page that the journal has already.
  const large = world.server.served.change({ type: 'band', name: 'x'.repeat(200_000) });
  walk(player, 'a');
  await world.tick(2);
  walk(player, 'a');
  await world.tick();
  expect((await large).verdict).toMatchObject({ code: 'disk-full' });
  expect(player.last('pace')).toMatchObject({ paused: true, reason: 'disk-full', tick: 0 });
  expect(world.log.join()).toMatch(/disk is full/);
  expect([(await world.get('/readyz')).status, (await world.get('/healthz')).status]).toEqual([503, 200]);

  await database.exec('PRAGMA max_page_count = 1000000');
  await eventually(() => expect(player.last('pace').paused).toBe(false));
  expect((await world.get('/readyz')).status).toBe(200);
  walk(player, 'a');
  await world.tick();
  expect(firstReceipts(player, 'a').map(({ code, status }) => code ?? status)).toEqual([
    'disk-full',
    'disk-full',
    'accepted',
  ]);
});

test('a killed worker and a hung one leave history as it was, and a third fault is the end', async () => {
  const player = await start({ workers: 2 });
  walk(player, 'a');
  await world.tick(5);
  const hash = await world.pool.read('hash');
  await threadsOf(world.pool).threads[0].terminate();
  expect(await world.read('/api/world?hash=true')).toMatchObject({ tick: 5, hash });

  // Each waits for the end of a shift that never comes.
  for (const _ of [1, 2])
    threadsOf(world.pool)
      .run({ role: 'help', shift: 2 ** 30 })
      .catch(() => undefined);
  world.pool.watchForHangs(300);
  walk(player, 'b', 50);
  await world.tick();
  expect(world.log.join()).toMatch(/exited.*hung/s);
  expect(firstReceipts(player, 'b')).toMatchObject([{ status: 'accepted', tick: 6 }]);
  expect(player.last('band').creatures[0].orders).toMatchObject([{ id: 'b' }]);
  expect(await world.storage.store.journal(1, 99)).toMatchObject([{ orderId: 'b' }]);

  await threadsOf(world.pool).threads[0].terminate();
  await expect(world.tick()).rejects.toThrow(/3 times in 10 minutes/);
});

test('a replay equals the original, takes no orders, and pauses where history ends', async () => {
  const player = await start();
  await world.tick(3);
  walk(player, 'a');
  await world.tick(7);
  const middle = await world.pool.read('hash');
  walk(player, 'b', 50);
  await world.tick(5);
  const end = await world.pool.read('hash');
  await world.close();

  const store = WorldStore.open(folder, { readOnly: true });
  const remake = async (tick?: number) => (await recover(folder, store, 1, { tick })).pool;
  const replay = await TestServer.start(SCENARIO, { workers: 1, remake, playback: new Playback(store) });
  try {
    const watcher = await replay.join({ band: 'red' });
    expect(watcher.welcome.replay).toBe(true);
    expect((await replay.read('/api/world')).history).toEqual({ first: 0, last: 15 });
    expect((await replay.post('/api/admin/seek', { tick: 16 })).status).toBe(400);
    await replay.post('/api/admin/seek', { tick: 10 });
    expect(await replay.pool.read('hash')).toBe(middle);
    walk(watcher, 'c');
    await replay.tick(8);
    expect(firstReceipts(watcher, 'c')).toMatchObject([{ status: 'rejected', code: 'replay' }]);
    expect(watcher.last('pace')).toMatchObject({ paused: true, reason: 'end-of-history', tick: 15 });
    expect(await replay.pool.read('hash')).toBe(end);
    await replay.post('/api/admin/seek', { tick: 0 });
    expect(await (await replay.post('/api/admin/step', { ticks: 99 })).json()).toEqual({ tick: 15 });
    expect(await replay.pool.read('hash')).toBe(end);
  } finally {
    await replay.close();
    store.close();
  }
  world = await TestServer.stored(folder);
});
