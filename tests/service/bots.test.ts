import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { TestServer } from '../support/server.ts';

const member = (band: string, at: number[]) => ({ name: band, species: 'human', role: 'member', band, at });
const SCENARIO = {
  terrain: 'flat',
  ecology: false,
  goal: { kill: 'hippidion', count: 2, within: '1min' },
  cover: [{ kind: 'tall-grass', rect: [3020, 900, 3400, 1100] }],
  creatures: [
    member('red', [1000, 1000]),
    member('blue', [3000, 1000]),
    { name: 'horse', species: 'hippidion', at: [1010, 1000], still: true, health: 0.1 },
    { name: 'foal', species: 'hippidion', at: [1000, 1010], still: true, health: 0.1 },
    { name: 'kill', species: 'bison', at: [1000, 950], dead: true },
    { name: 'raider', species: 'human', role: 'hostile', weapons: ['club'], at: [3045, 1000] },
    { species: 'bison', at: [9000, 9000], count: 5 },
  ],
};

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start(SCENARIO, { workers: 1, lockstep: true });
});
afterEach(async () => {
  await server.dismissVisitors();
  await server.post('/api/admin/reset');
});
afterAll(() => server.close());

test("each step pays its share of the band's own goal, and says when that is won or out of time", async () => {
  const red = await server.join({ band: 'red' });
  expect(red.last('band').goal).toMatchObject({ says: 'Kill 2 hippidion', status: 'open', progress: 0, endsAt: 900 });
  for (const target of ['horse', 'foal']) {
    void red.client.order({ do: 'attack', target });
    await red.client.step(60);
  }
  await red.client.step(1);
  expect(red.all('stepped')).toEqual([
    { type: 'stepped', tick: 60, reward: 0.5, terminated: false, truncated: false },
    { type: 'stepped', tick: 120, reward: 0.5, terminated: true, truncated: false },
    { type: 'stepped', tick: 121, reward: 0, terminated: true, truncated: false },
  ]);
  expect(red.last('band').goal).toMatchObject({ status: 'won', score: 1 });
  const bandsIn = async (token?: string) => (await server.read('/api/world', token)).goals.map(({ band }) => band);
  expect([await bandsIn(), await bandsIn(await server.tokenFor('blue'))]).toEqual([['red', 'blue'], ['blue']]);

  await server.post('/api/admin/reset');
  await red.client.step(899);
  await red.client.step(1);
  expect(red.all('stepped').slice(3)).toMatchObject([
    { reward: 0, truncated: false },
    { reward: 0, terminated: false, truncated: true },
  ]);
});

test('lockstep says whom it waits for', async () => {
  const waitingFor = async () => (await server.read('/api/world')).waitingFor;
  expect(await waitingFor()).toEqual([]);
  const [red, blue] = [await server.join({ band: 'red' }), await server.join({ band: 'blue' })];
  expect(await waitingFor()).toEqual(['red', 'blue']);
  const stepped = red.client.step(2);
  await vi.waitFor(async () => expect(await waitingFor()).toEqual(['blue']), 30_000);
  expect(await Promise.all([stepped, blue.client.step(2)])).toEqual([2, 2]);
  expect(red.last('stepped').without).toBeUndefined();
});

test('with a timeout each step moves on without an idle band, which loses no reward by it', async () => {
  const timed = await TestServer.start(
    { ...SCENARIO, creatures: SCENARIO.creatures.slice(0, 2), goal: { survive: '40s' } },
    { workers: 1, lockstep: true, stepTimeout: 0.05 },
  );
  try {
    const [red, blue] = [await timed.join({ band: 'red' }), await timed.join({ band: 'blue' })];
    expect([await red.client.step(400), await red.client.step(50)]).toEqual([400, 450]);
    expect(red.all('stepped').map(({ without }) => without)).toEqual([['blue'], ['blue']]);
    await blue.client.step(150);
    expect(blue.last('stepped')).toMatchObject({ tick: 600, reward: 1, terminated: true, without: ['red'] });
  } finally {
    await timed.close();
  }
});

test("a hello's view holds for the first snapshot, and a bad one is refused", async () => {
  const narrow = await server.join({ format: 'json', view: { rect: [900, 900, 1005, '306m'] } });
  expect(narrow.all('snapshot').map(({ creatures }) => creatures.map(({ name }) => name))).toEqual([['red', 'kill']]);
  expect((await server.join({ view: { detail: 'density' } })).all('overview')).toHaveLength(1);
  await expect(server.join({ view: { rect: [5, 5, 0, 0] } })).rejects.toThrow(/x0 <= x1/);
});

test('velocity, meat and threat are true, the same in both formats, and only for those who get details', async () => {
  const [json, binary, plain] = [
    await server.join({ format: 'json' }),
    await server.join({ details: true }),
    await server.join(),
  ];
  const [red, blue] = [await server.join({ band: 'red' }), await server.join({ band: 'blue' })];
  const named = (name: string) => json.client.creatures.find((creature) => creature.name === name);
  const step = async (ticks: number) => {
    await Promise.all([red.client.step(ticks), blue.client.step(ticks)]);
    await Promise.all([json, binary, plain].map((visitor) => visitor.settle()));
  };
  void red.client.order({ do: 'goto', at: [900, 900] });
  await step(20);
  const before = named('red');
  await step(1);
  const after = named('red');
  expect(Math.hypot(...after.velocity)).toBeGreaterThan(0.5);
  expect(after.velocity).toEqual([expect.closeTo(after.x - before.x, 1), expect.closeTo(after.z - before.z, 1)]);
  expect(named('kill').meat).toBeGreaterThan(50);
  expect(named('blue').threat).toBe(named('raider').id);
  expect(binary.client.creatures.map(({ velocity, meat, threat }) => [velocity, meat, threat])).toEqual(
    json.client.creatures.map(({ velocity, meat, threat }) => [
      velocity.map((speed) => expect.closeTo(speed, 2)),
      meat && expect.closeTo(meat, 2),
      threat,
    ]),
  );
  expect(plain.last('frame').velocityX).toBeUndefined();
  expect(red.client.creatures.find(({ id }) => id === after.id).velocity[0]).toBeCloseTo(after.velocity[0], 2);
  expect(blue.client.creatures.find(({ band }) => band === 'blue').threat).toBe(named('raider').id);
});

test('a threat that is remembered out of sight is not told to the band', async () => {
  const bands = [await server.join({ band: 'blue' }), await server.join({ band: 'blue', format: 'json' })];
  const all = await server.join({ format: 'json' });
  await bands[0].client.step(20);
  const headers = { authorization: 'Bearer a-token-for-tests', 'content-type': 'application/json' };
  await fetch(`${server.url}/api/admin/creatures/raider`, { method: 'PATCH', headers, body: '{"at":[3100,1000]}' });
  await bands[0].client.step(1);
  await Promise.all([bands[1].settle(), all.settle()]);
  const threatIn = ({ client }) => client.creatures.find(({ band }) => band === 'blue').threat;
  expect(threatIn(all)).toBe(6);
  expect(bands.map(threatIn)).toEqual([null, null]);
});
