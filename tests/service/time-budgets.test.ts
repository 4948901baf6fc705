import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { TestServer } from '../support/server.ts';

const SOON = { timeout: 30_000, interval: 5 };
let server: TestServer;
beforeAll(async () => {
  const creatures = ['red', 'blue'].map((band, index) => ({ species: 'human', band, at: [1000, 1000 + 50 * index] }));
  server = await TestServer.start({ terrain: 'flat', ecology: false, creatures }, { workers: 1 });
});
afterEach(async () => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  await server.dismissVisitors();
});
afterAll(() => server.close());

test('what piled up while the server was suspended is no flood, and a flood still is', async () => {
  vi.useFakeTimers({ toFake: ['performance', 'Date'] });
  const visitor = await server.join({ band: 'red' });
  vi.advanceTimersByTime(60_000);
  for (let count = 0; count < 11 * 60; count++) visitor.client.view();
  const receipt = visitor.client.order({ do: 'wait' });
  await server.tick();
  expect(await receipt).toMatchObject({ status: 'accepted' });
  expect(visitor.all('error')).toEqual([]);
  for (let count = 0; count < 10_000; count++) visitor.socket.send('{"type":"view"}');
  expect(await visitor.closed).toBe(1008);
});

test("a band's questions wait once they have had its share of time, whatever its tokens, and another's do not", async () => {
  const [first, second, blue] = [
    await server.tokenFor('red'),
    await server.tokenFor('red'),
    await server.tokenFor('blue'),
  ];
  const { pool } = server;
  const read = pool.read.bind(pool);
  vi.useFakeTimers({ toFake: ['performance'] });
  vi.advanceTimersByTime(process.uptime() * 1000 + 120_000);
  vi.spyOn(pool, 'read').mockImplementationOnce((...task) => {
    // As if the server were suspended during the query, which must not lock the band out for long.
    vi.advanceTimersByTime(60_000);
    return read(...task);
  });
  await server.read('/api/world', first);
  const delayed = server.get('/api/creatures/1', second);
  expect((await server.get('/api/world', blue)).status).toBe(200);
  expect(await Promise.race([delayed, sleep(200, 'waiting')])).toBe('waiting');
  vi.advanceTimersByTime(6000);
  await server.tick();
  expect((await delayed).status).toBe(200);
});

test("a band's messages wait once reading them has had its share of time, and none is lost", async () => {
  const [first, second] = [await server.join({ band: 'blue' }), await server.join({ band: 'blue' })];
  const red = await server.join({ band: 'red' });
  vi.useFakeTimers({ toFake: ['performance'] });
  vi.advanceTimersByTime(process.uptime() * 1000 + 240_000);
  const { parse } = JSON;
  vi.spyOn(JSON, 'parse').mockImplementation((text) => {
    if (text === 'slow to read') vi.advanceTimersByTime(1200);
    return parse(text);
  });
  first.socket.send('slow to read');
  await expect.poll(() => first.all('error').length, SOON).toBe(1);
  for (const { socket } of [second, second, red, red]) socket.send('garbage');
  await vi.waitUntil(() => red.all('error').length === 2 && second.all('error').length > 0, SOON);
  expect(second.all('error')).toHaveLength(1);
  await expect.poll(() => second.all('error').length, SOON).toBe(2);
});
