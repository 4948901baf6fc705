import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import type { WebSocket } from 'ws';
import { HEARTBEAT_MS, SLOW_BYTES, STALLED_BYTES } from '../../services/access/limits.ts';
import { FairScheduler } from '../../services/host/scheduler.ts';
import { BODY_BYTES } from '../../services/http/limits.ts';
import { BAD_MESSAGES } from '../../services/tools/load/bad-client.ts';
import { TestServer, TOKEN, type Visitor } from '../support/server.ts';

const SOON = { timeout: 60_000, interval: 5 };
let server: TestServer;
afterEach(async () => {
  await server.dismissVisitors();
  vi.useRealTimers();
});

const from = (address: string) => ({ headers: { 'x-forwarded-for': address } });
const metrics = async () => (await server.get('/metrics')).text();
const queryOf = (account: string) => ({ account, kind: 'test', isBudgeted: false });
const ticksOf = (pictures: { tick: number }[]) => pictures.map(({ tick }) => tick);

/** Corked, the server's end of the newest connection queues what it is given, as it does when the network is full. */
function stallNewest(visitor: Visitor): { end: WebSocket; resume(): void } {
  const end = [...server.server.app.websocketServer.clients].at(-1) as WebSocket & { _socket: Socket };
  end._socket.cork();
  server.visitors.delete(visitor);
  const resume = () => {
    end._socket.uncork();
    server.visitors.add(visitor);
  };
  return { end, resume };
}

describe('behind a trusted proxy', () => {
  beforeAll(async () => {
    const limits = { maxConnections: 6, maxConnectionsPerAddress: 2, maxRequestRate: 2, maxQueuedBytes: 1_000_000 };
    server = await TestServer.start({ terrain: 'flat' }, { workers: 1, trustProxy: ['127.0.0.1'], ...limits });
  });
  afterAll(() => server.close());

  test('connections are limited by address and in all, and a place is free again once one closes', async () => {
    const refusalOf = async (options?: object) => {
      const visitor = await server.open(options);
      return [await visitor.closed, visitor.last('error').message];
    };
    const first = await server.open(from('2001:db8::1'));
    await server.open(from('2001:db8::2'));
    // What the client wrote comes before what the proxy added.
    expect(await refusalOf(from('192.0.2.1, 2001:db8::3'))).toEqual([1013, expect.stringContaining('One address')]);
    for (let count = 0; count < 4; count++) await server.join();
    expect(await refusalOf()).toEqual([1013, expect.stringContaining('full, at 6')]);
    first.client.close();
    await expect.poll(() => server.server.connections.size, SOON).toBe(5);
    await (await server.open(from('2001:db8::4'))).client.hello({ token: TOKEN });
  });

  test('an address that asks too often gets 429 until its time is up, and nobody else does', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const ask = (address: string, path = '/api/world') => fetch(server.url + path, from(address));
    for (let count = 0; count < 20; count++) expect((await ask('192.0.2.7')).status).toBe(401);
    const refusal = await ask('192.0.2.7', '/no-such-page');
    expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([429, '10']);
    expect(await refusal.json()).toEqual({ code: 'rate-limit', message: 'Send at most 20 requests in 10 s.' });
    expect([(await ask('192.0.2.8')).status, (await ask('192.0.2.7', '/healthz')).status]).toEqual([401, 200]);
    vi.advanceTimersByTime(10_000);
    expect((await ask('192.0.2.7')).status).toBe(401);
  });

  test('a body that is too large or too deep is refused', async () => {
    const large = await server.post('/api/admin/bands', { name: 'x'.repeat(BODY_BYTES) });
    expect([large.status, (await large.json()).code]).toEqual([413, 'body-too-large']);
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const body = `{"name":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
    expect((await fetch(`${server.url}/api/admin/bands`, { method: 'POST', headers, body })).status).toBe(400);
  });

  test('the heartbeat drops a connection that does not answer, and keeps one that does', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    const [dead, alive] = [await server.open({ autoPong: false }), await server.join()];
    await dead.client.hello({ token: TOKEN });
    const pinged = once(alive.socket, 'ping');
    vi.advanceTimersByTime(HEARTBEAT_MS);
    await pinged;
    await alive.settle();
    vi.advanceTimersByTime(HEARTBEAT_MS);
    expect(await dead.closed).toBe(1006);
    await server.tick();
    expect(alive.last('frame').tick).toBe(server.pool.world.tick);
  });

  test('when too much waits on all sockets together, the one with the most is cut off', async () => {
    const stalled = [];
    for (const errors of [20, 55]) {
      const visitor = await server.join();
      stalled.push({ visitor, ...stallNewest(visitor) });
      // An error repeats the id.
      for (let count = 0; count < errors; count++) visitor.socket.send(JSON.stringify({ id: 'x'.repeat(15_000) }));
    }
    const [lesser, greater] = stalled;
    expect(await greater.visitor.closed).toBe(1006);
    lesser.resume();
    await expect.poll(() => lesser.visitor.all('error').length, SOON).toBe(20);
    expect(await metrics()).toContain('steppe_refusals_total{code="queue-full"} 1');
  });
});

describe('among clients that misbehave', () => {
  beforeAll(async () => {
    const herd = (count: number, x: number) => ({ species: 'bison', count, at: [x, 6000], spread: count / 4 });
    const scenario = { ecology: false, creatures: [herd(7000, 6000), herd(40, 22_000)] };
    server = await TestServer.start(scenario, { workers: 1 });
  });
  afterAll(() => server.close());
  const SMALL_VIEW = [21_000, 5000, 23_000, 7000] as [number, number, number, number];

  test('of 200, 20 read nothing and 4 pester: little is queued, the rest miss nothing, and the 20 recover', async () => {
    const good: Visitor[] = [];
    const stalled = [];
    for (let count = 0; count < 196; count++) {
      const visitor = await server.open();
      const welcomed = visitor.client.hello({ token: TOKEN });
      if (count >= 20) visitor.client.view(SMALL_VIEW);
      await welcomed;
      await server.seated(visitor);
      if (count < 20) stalled.push({ visitor, ...stallNewest(visitor) });
      else good.push(visitor);
    }
    const pests = await Promise.all(Array.from({ length: 4 }, () => server.join()));
    for (const [index, { socket }] of pests.entries())
      for (const message of index % 2 ? BAD_MESSAGES.flood : BAD_MESSAGES.garbage) socket.send(message);
    const start = server.pool.world.tick;
    while (stalled.some(({ end }) => end.bufferedAmount <= SLOW_BYTES)) await server.tick();
    const queued = server.server.connections.queuedBytes;
    await server.tick(10);
    expect(server.server.connections.queuedBytes).toBeLessThanOrEqual(queued);
    expect(queued).toBeLessThan(20 * 2 * SLOW_BYTES);
    expect(await Promise.all(pests.map(({ closed }) => closed))).toEqual([1009, 1008, 1009, 1008]);
    const ticks = Array.from({ length: server.pool.world.tick - start + 1 }, (_, index) => start + index);
    for (const visitor of good) expect(ticksOf(visitor.all('frame'))).toEqual(ticks);
    expect(await metrics()).toMatch(/^steppe_skipped_frames_total [2-9]\d\d$/m);

    for (const { resume } of stalled) resume();
    await server.tick(2);
    const { id, x, z } = (await server.join()).last('frame');
    const bytesOf = (...columns: ArrayBufferView[]) => Buffer.concat(columns.map(({ buffer }) => Buffer.from(buffer)));
    for (const frame of stalled.map(({ visitor }) => visitor.last('frame')))
      expect(bytesOf(frame.id, frame.x, frame.z).equals(bytesOf(id, x, z))).toBe(true);
  });

  test('one that was too slow for the last picture before a pause gets it on resuming', async () => {
    const visitor = await server.join();
    const { end, resume } = stallNewest(visitor);
    while (end.bufferedAmount <= SLOW_BYTES) await server.tick();
    await server.tick();
    await server.post('/api/admin/pause');
    resume();
    await expect.poll(() => visitor.last('frame').tick, SOON).toBe(server.pool.world.tick);
    await server.post('/api/admin/resume');
  });

  test('pings queue one pong for a client that reads nothing, and too much of anything else cuts it off', async () => {
    const visitor = await server.join();
    const { end } = stallNewest(visitor);
    let pings = 0;
    end.on('ping', () => pings++);
    for (let count = 0; count < 1000; count++) visitor.socket.ping('x'.repeat(100));
    await expect.poll(() => pings, SOON).toBe(1000);
    expect(end.bufferedAmount).toBeLessThan(200);
    end.send(Buffer.alloc(STALLED_BYTES));
    visitor.socket.send('garbage');
    expect(await visitor.closed).toBe(1006);
  });

  test('large JSON views take turns, while a small one gets every snapshot', async () => {
    const visitors = [];
    for (const rect of [SMALL_VIEW, ...[1, 2, 3, 4, 5].map((x) => [x, 0, 12_000, 12_000] as typeof SMALL_VIEW)]) {
      visitors.push(await server.join({ format: 'json' }));
      visitors.at(-1)?.client.view(rect);
    }
    for (let count = 0; count < 6; count++) await server.tick();
    const [small, ...large] = visitors.map((visitor) => visitor.all('snapshot').length - 1);
    expect(small).toBe(6);
    // At most three of them fit into each send, and what is saved up pays for one more at every other.
    expect(large.reduce((sum, count) => sum + count)).toBeLessThanOrEqual(3 * 6 + 3);
    expect(large).not.toContain(0);
  });

  test.each(['world?hash=true', 'creatures/1', 'sight?of=1,2,3', 'terrain?samples=16'])(
    "a flood of /api/%s waits for the tick, and for another's question",
    async (path) => {
      const { served } = server.server;
      const { token } = await (await server.post('/api/admin/tokens')).json();
      const waiting = (id: string) => served.scheduler.waitingFor({ account: `${id} 127.0.0.1`, kind: route });
      const route = `/api/${path.replace(/\?.*/, '').replace('1', ':id')}`;
      const gate = new EventTarget();
      void served.scheduler.query(queryOf('the test'), () => once(gate, 'open'));
      const flood = Array.from({ length: 60 }, () => server.get(`/api/${path}`).then((answer) => answer.text()));
      await expect.poll(() => waiting('admin'), SOON).toBe(60);
      const other = server.get(`/api/${path}`, token);
      const otherId = served.tokens.grants.at(-1)?.id ?? '';
      await expect.poll(() => waiting(otherId), SOON).toBe(1);
      // Without credit, which a slow tick of an earlier test may have left.
      Object.assign(served.scheduler, { creditMs: 0 });
      const ticked = served.tick().then(() => waiting('admin'));
      const asked = served.scheduler.query(queryOf('the last to come'), async () => [
        waiting('admin'),
        waiting(otherId),
      ]);
      gate.dispatchEvent(new Event('open'));
      expect([await ticked, await asked, (await other).status]).toEqual([60, [59, 0], 200]);
      await Promise.all(flood);
    },
  );

  test('an address that leaves large answers unread is refused more until it reads or goes', async () => {
    const hoarder = connect(server.server.port, '127.0.0.1').pause();
    const headers = `Host: localhost\r\nAuthorization: Bearer ${TOKEN}\r\n\r\n`;
    hoarder.write(`GET /api/terrain?samples=1024&format=binary HTTP/1.1\r\n${headers}`.repeat(500));
    await expect.poll(() => server.read('/api/calendar'), SOON).toMatchObject({ code: 'unread-answers' });
    hoarder.destroy();
    await expect.poll(async () => (await server.get('/api/calendar')).status, SOON).toBe(200);
  });
});

test('when ticks run back to back, questions get a fifth of the time, shared by cost', async () => {
  let now = 0;
  vi.useFakeTimers({ toFake: ['performance'] });
  const scheduler = new FairScheduler();
  const spent = { beats: 0, cheap: 0, costly: 0 };
  const spend = async (kind: keyof typeof spent, milliseconds: number) => {
    await new Promise(setImmediate);
    now += milliseconds;
    vi.advanceTimersByTime(milliseconds);
    spent[kind] += milliseconds;
  };
  const repeat = async (work: () => Promise<void>) => {
    while (now < 50_000) await work();
  };
  const floods = (['cheap', 'cheap', 'costly', 'costly'] as const).map((kind) =>
    repeat(() => scheduler.query(queryOf(kind), () => spend(kind, kind === 'cheap' ? 2 : 100))),
  );
  await Promise.all([repeat(() => scheduler.run(() => spend('beats', 80))), ...floods]);
  expect(Object.values(spent).map((milliseconds) => Math.round((10 * milliseconds) / now))).toEqual([8, 1, 1]);
});
