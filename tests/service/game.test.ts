import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { hero } from '../support/avatars.ts';
import { TestServer } from '../support/server.ts';

const SCENARIO = {
  terrain: 'flat',
  ecology: false,
  zones: [{ name: 'shrine', rect: [1200, 900, 1300, 1000] }],
  creatures: [
    hero([1000, 1000]),
    { name: 'ana', species: 'human', band: 'red', at: [9000, 9000] },
    { name: 'bison', species: 'bison', at: [5000, 5000] },
    { name: 'mammoth', species: 'mammoth', at: [15_000, 15_000] },
    { ...hero([20_000, 20_000]), name: 'extra', count: 600 },
  ],
};

let server: TestServer;
let token: string;
const issue = async (body: object) => (await (await server.post('/api/admin/tokens', body)).json()).token;
const creature = (name: string) => server.read(`/api/creatures/${name}`, token);

beforeAll(async () => {
  server = await TestServer.start(SCENARIO);
  token = await issue({ role: 'game' });
});
afterEach(() => server.dismissVisitors());
afterAll(() => server.close());

test('a game sees everything, and moves an avatar with no receipt', async () => {
  const game = await server.join({ token, format: 'json' });
  expect(game.welcome).toMatchObject({ role: 'game', fog: false, band: null, zones: SCENARIO.zones });
  game.client.move([{ id: 'hero', at: [1001, 1000], sneak: true }]);
  game.client.move([{ id: 1, at: [1002.5, 1000], heading: 90 }]);
  await server.tick();
  expect(game.client.creatures).toHaveLength(604);
  expect(game.client.creatures[0]).toMatchObject({ role: 'avatar', x: 1002.5, z: 1000, heading: 90, sneak: 'hidden' });
  expect([...game.all('receipt'), ...game.all('error')]).toEqual([]);
});

test.each([
  ['a game, in one message', () => token, 100.123_456],
  ['an admin, in several', () => undefined, 200.123_456],
])('one socket moves 600 avatars for %s', async (_, tokenOf, z) => {
  const { client } = await server.join({ format: 'json', ...(tokenOf() && { token }) });
  client.move(Array.from({ length: 600 }, (_, index) => ({ id: `extra-${index + 1}`, at: [10_000 + 5 * index, z] })));
  await server.tick();
  expect(client.creatures.filter((one) => Math.abs(one.z - z) < 0.1)).toHaveLength(600);
});

test.each([
  [{ id: 'bison', at: [5, 5] }, 'not-avatar', /bodies.1.id: "bison" is not a living avatar/],
  [{ id: 'nobody', at: [5, 5] }, 'not-avatar', /"nobody"/],
  [{ id: 'extra-1', at: [-5, 5] }, 'outside-world', /bodies.1.at.*\[26400, 26400\]/],
  [{ id: 'extra-1', at: [5] }, 'bad-message', /bodies.1.at.*\[x, z\]/],
  [{ id: 'extra-1', at: [5, 5], speed: 3 }, 'bad-message', /bodies.1.speed is not expected/],
])('a move with %j gets the error %s, and moves nobody', async (body, code, message) => {
  const game = await server.join({ token });
  game.client.move([{ id: 'hero', at: [77, 77] }, body]);
  await server.tick();
  expect(game.all('error')).toMatchObject([{ code, about: 'move', message: expect.stringMatching(message) }]);
  expect((await creature('hero')).x).not.toBe(77);
});

test('a strike lands once, and the game hears of hits and zones wherever it is looking', async () => {
  const [game, spectator] = [await server.join({ token }), await server.join({ token: await issue({}) })];
  for (const { client } of [game, spectator]) client.view([0, 0, 10, 10]);
  game.client.move([{ id: 'hero', at: [1250, 950] }]);
  await server.tick();
  game.client.move([{ id: 'hero', at: [15_000, 14_990], sneak: false }]);
  const strike = { id: 's1', by: 'hero', target: 'mammoth', damage: 30 };
  const receipt = game.client.strike(strike);
  await server.tick();
  expect(await receipt).toMatchObject({ id: 's1', status: 'accepted', creatures: [4] });
  expect(await game.client.strike(strike)).toMatchObject({ status: 'accepted', duplicate: true });
  expect(await game.client.strike({ ...strike, damage: 31 })).toMatchObject({ code: 'id-reused' });
  while (game.all('event').length < 4 && server.pool.world.tick < 200) await server.tick();
  expect(game.all('event')).toMatchObject([
    { kind: 'entered', zone: 'shrine', creature: 1 },
    { kind: 'left', zone: 'shrine', creature: 1 },
    { kind: 'hit', creature: 4, by: 1, weapon: 'strike', damage: 30 },
    { kind: 'hit', creature: 1, by: 4, damage: 60 },
  ]);
  expect([...spectator.all('event'), ...spectator.all('receipt')]).toEqual([]);
  game.client.move([{ id: 'hero', at: [1000, 1000] }]);
  await server.tick();
});

test('a game orders any creature, and hears how the order ends', async () => {
  const game = await server.join({ token });
  const receipt = game.client.order({ id: 'o1', to: ['bison', 'ana'], do: 'wait' });
  await server.tick(2);
  expect(await receipt).toMatchObject({ status: 'accepted', creatures: [2, 3] });
  expect(game.all('receipt').slice(1)).toMatchObject(
    [2, 3].map((creature) => ({ id: 'o1', status: 'done', creature })),
  );
  await expect(game.client.order({ do: 'wait' })).rejects.toMatchObject({ code: 'no-band' });
});

test.each([[{ band: 'red' }], [{ role: 'spectator' }]])('the token for %j can do none of this', async (grant) => {
  const visitor = await server.join({ token: await issue(grant) });
  visitor.client.move([{ id: 'hero', at: [77, 77] }]);
  await expect(visitor.client.strike({ by: 'hero', target: 'bison', damage: 9 })).rejects.toMatchObject({
    code: 'not-game',
  });
  const answer = visitor.client.order({ to: ['bison'], do: 'goto', at: [5, 5] }).catch((error) => error);
  await server.tick();
  expect((await answer).code).toBe('band' in grant ? 'unknown-creature' : 'no-band');
  expect(visitor.all('error')[0]).toMatchObject({ code: 'not-game', about: 'move' });
  expect([(await creature('hero')).x, (await creature('bison')).health]).toEqual([expect.not.closeTo(77), 1]);
});

test('a game manages neither tokens nor the clock, and commands no band', async () => {
  for (const path of ['tokens', 'pause', 'step', 'speed', 'bands', 'bands/red/link', 'restart'])
    expect((await server.post(`/api/admin/${path}`, {}, token)).status, path).toBe(403);
  expect((await server.get('/api/admin/tokens', token)).status).toBe(403);
  await expect(server.join({ token, band: 'red' })).rejects.toMatchObject({ code: 'forbidden' });
});
