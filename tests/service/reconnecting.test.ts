import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { LIMITS } from '../../services/access/limits.ts';
import { Backlog } from '../../services/stream/backlog.ts';
import { TestServer } from '../support/server.ts';

const member = (name: string, band: string, at: number[]) => ({ name, species: 'human', role: 'member', band, at });

let server: TestServer;
beforeAll(async () => {
  const creatures = [
    member('ana', 'red', [1000, 1000]),
    member('straggler', 'red', [3000, 1000]),
    { ...member('late', 'red', [1000, 1020]), dead: true },
    member('cy', 'blue', [1000, 1100]),
    { name: 'far', species: 'bison', at: [9000, 9000], still: true },
  ];
  const scenario = { terrain: 'flat', creatures, settings: { campTime: 8 } };
  server = await TestServer.start(scenario, { workers: 1 });
});
afterEach(() => server.dismissVisitors());
afterAll(() => server.close());

test.each([
  ['unknown-order', { do: 'dance' }],
  ['unknown-activity', { do: 'act', activity: 'dance' }],
  ['unknown-creature', { to: ['late'], do: 'wait' }],
  ['unknown-creature', { to: ['cy'], do: 'wait' }],
  ['out-of-range', { to: ['straggler'], do: 'wait' }],
  ['outside-world', { do: 'goto', at: [-1, 1e300] }],
  ['ray-misses', { do: 'goto', ray: { from: [1000, 5000, 1000], direction: [0, 1, 0] } }],
  ['unknown-target', { do: 'designate', target: 'far' }],
])('an order is rejected as %s: %j', async (code, order) => {
  const answer = (await server.join({ band: 'red' })).client.order(order);
  await server.tick();
  expect(await answer).toMatchObject({ status: 'rejected', code, message: expect.any(String) });
});

test('an id enters once for its band, whether it is repeated while waiting or after reconnecting', async () => {
  const order = { id: 'once', do: 'stealth' };
  const before = await server.join({ band: 'red' });
  const answers = [before.client.order(order), before.client.order(order)];
  await server.tick();
  const [first, repeat] = await Promise.all(answers);
  expect(repeat).toEqual({ ...first, duplicate: true });
  expect(before.all('receipt').filter(({ status }) => status === 'done')).toHaveLength(1);
  await server.dismissVisitors();

  const [after, blue] = [await server.join({ band: 'red' }), await server.join({ band: 'blue' })];
  expect(await after.client.order({ to: 'all', ...order })).toEqual(repeat);
  expect(await after.client.order({ ...order, do: 'wait' })).toMatchObject({ status: 'rejected', code: 'id-reused' });
  const other = blue.client.order(order);
  await server.tick();
  expect(await other).not.toHaveProperty('duplicate');
  expect(after.all('receipt')).toHaveLength(2);
});

test('a client that comes back gets a keyframe, its standing orders, and then what it missed', async () => {
  const before = await server.join({ band: 'red' });
  void before.client.order({ id: 'walk', do: 'goto', at: [1010, 1000] });
  void before.client.order({ id: 'then', do: 'goto', at: [900, 1000], onSignal: true });
  await server.tick();
  await server.dismissVisitors();
  await server.tick(150);

  const after = await server.join({ band: 'red', since: before.client.seq });
  const types = after.inbox.map(({ type }) => type);
  expect([...types.slice(0, 3), types.at(-1)]).toEqual(['welcome', 'frame', 'band', 'caught-up']);
  expect(after.last('band').creatures[0].orders).toEqual([
    { id: 'walk', do: 'goto', at: [expect.closeTo(1010, -1), expect.closeTo(1000, -1)], status: 'done' },
    { id: 'then', do: 'goto', at: [900, 1000], status: 'waiting-for-signal' },
  ]);
  expect(after.all('receipt')).toMatchObject([{ id: 'walk', status: 'done' }]);
  expect(after.all('event')).toContainEqual(expect.objectContaining({ kind: 'band', status: 'camped' }));
  expect(after.last('caught-up')).toMatchObject({ seq: after.welcome.seq, lost: false });

  await server.tick(2);
  expect(after.last('event')).toMatchObject({ kind: 'band', status: 'broke-camp' });
  expect(after.last('band').camping).toBe(false);
  expect((await server.join({ band: 'red', since: 1e9 })).last('caught-up').lost).toBe(true);
});

test('a full backlog says what is lost, and events push out no receipt', () => {
  const backlog = new Backlog();
  backlog.add({ type: 'receipt', tick: 0 });
  for (let tick = 0; tick <= LIMITS.backlog; tick++) backlog.add({ type: 'event', tick });
  const { missed, lost } = backlog.since(0);
  expect([lost, missed.length, missed[0].type]).toEqual([true, LIMITS.backlog + 1, 'receipt']);
  expect(backlog.since(2).lost).toBe(false);
});
