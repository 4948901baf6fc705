import { expect, onTestFinished, test } from 'vitest';
import { creaturesOf } from '../../proto/frame.ts';
import { decodeTerrain } from '../../proto/terrain.ts';
import { TestServer, type Visitor } from '../support/server.ts';

async function serve(creatures: object[], rest = {}): Promise<TestServer> {
  const server = await TestServer.start({ terrain: 'flat', creatures, ...rest }, { workers: 1 });
  onTestFinished(() => server.close());
  return server;
}

const read = async (server: TestServer, path: string) => (await server.get(path)).json();
const member = (band: string, at: number[], rest = {}) => ({ species: 'human', role: 'member', band, at, ...rest });
const framed = (visitor: Visitor) => creaturesOf(visitor.last('frame'), visitor.welcome);
const events = (visitor: Visitor, kind: string) => visitor.all('event').filter((event) => event.kind === kind);

test('a creature says why it acts, and asking changes nothing', async () => {
  const server = await serve([
    { name: 'mare', species: 'hippidion', at: [1000, 1000] },
    { species: 'smilodon', at: [1100, 1000], still: true },
  ]);
  await server.tick(2);
  const before = await server.pool.read('hash');
  const { why, ...fields } = await read(server, '/api/creatures/mare');
  expect(fields).toMatchObject({ tick: 2, name: 'mare', action: 'flee', rule: 'target', sneak: 'off', target: 2 });
  expect(why).toMatchObject({ rule: 'target', action: 'flee', brain: 'keeps-its-distance', target: 2 });
  expect(why.lines).toContainEqual(expect.objectContaining({ rule: 'exhausted', holds: false }));
  expect(why.lines.at(-1)).toMatchObject({ rule: 'target', holds: true });
  expect(await server.pool.read('hash')).toBe(before);
});

test('species say whether they fly, and the terrain has the shelters in the rect', async () => {
  const server = await serve([{ species: 'human', role: 'neutral', at: [1010, 1000], home: [1000, 1020] }]);
  expect(await read(server, '/api/species')).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: 'pterosaur', flies: true, altitude: 80 }),
      expect.objectContaining({ name: 'bison', flies: false, altitude: null }),
    ]),
  );
  const binary = await server.get('/api/terrain?rect=900,900,1100,1100&format=binary');
  expect(decodeTerrain(await binary.arrayBuffer()).shelters).toEqual([{ x: 1000, z: 1020 }]);
  expect((await read(server, '/api/terrain?rect=0,0,999,1100')).shelters).toEqual([]);
});

test('a sneaker is shown only to a rival who detects it, and its state only to its own band', async () => {
  const server = await serve([
    member('red', [1000, 1000], { name: 'ana', sneak: true }),
    member('blue', [1000, 1100], { heading: 0 }),
    member('green', [1000, 900], { heading: 0 }),
  ]);
  const [red, blue, green] = await Promise.all(['red', 'blue', 'green'].map((band) => server.join({ band })));
  const blueBot = await server.join({ band: 'blue', format: 'json' });
  await server.tick(16);
  expect(framed(red)[0]).toMatchObject({ id: 1, sneak: 'noticed' });
  expect(framed(blue)[0]).toMatchObject({ id: 1, sneak: 'off' });
  expect(blueBot.last('snapshot').creatures[0]).toMatchObject({ id: 1 });
  expect(blueBot.last('snapshot').creatures[0]).not.toHaveProperty('sneak');
  expect(framed(green).map(({ id }) => id)).toEqual([2, 3]);
  expect((await read(server, '/api/creatures/ana')).why.detectedBy).toEqual([2]);
});

test("binary frames follow a flier's height and a change of role", async () => {
  const server = await serve(
    [
      member('red', [1000, 1000]),
      { name: 'sky', species: 'swan', at: [1200, 1000], altitude: 90, fatigue: 1 },
      { species: 'bison', role: 'subdued', at: [800, 1000] },
    ],
    { settings: { subduedTime: 1 } },
  );
  const red = await server.join({ band: 'red' });
  await server.tick(2);
  expect(framed(red)[2].role).toBe('subdued');
  await server.tick(30);
  const { y } = await read(server, '/api/creatures/sky');
  expect(y).toBeLessThan(85);
  expect(framed(red)[1].action).toBe('land');
  expect(Math.abs(framed(red)[1].lift - y)).toBeLessThanOrEqual(0.125);
  expect(framed(red)[2].role).toBe('wild');
});

test("a thief's demand, its turning hostile and its blows reach only those who can see them", async () => {
  const server = await serve(
    [
      member('red', [1000, 1000], { still: true }),
      { species: 'human', role: 'thief', at: [1008, 1000], heading: 270 },
      member('blue', [705, 1000], { still: true }),
      member('green', [5000, 5000]),
    ],
    { settings: { demandTime: 1 } },
  );
  const [red, blue, green] = await Promise.all(['red', 'blue', 'green'].map((band) => server.join({ band })));
  await server.tick(70);
  expect(events(red, 'demanded')).toMatchObject([{ creature: 1, by: 2, band: 'red' }]);
  expect(events(red, 'role')).toMatchObject([{ creature: 2, role: 'hostile' }]);
  expect(events(red, 'hit')[0]).toMatchObject({ creature: 1, by: 2, weapon: 'club' });
  // Blue is in sight of red's lead, and just out of sight of where the thief stood.
  expect([...events(blue, 'demanded'), ...events(blue, 'role')]).toEqual([]);
  expect(events(blue, 'hit')[0]).toMatchObject({ creature: 1 });
  expect(green.all('event')).toEqual([]);
});

test('a spear from an unseen thrower names nobody', async () => {
  const server = await serve(
    [
      member('red', [1000, 1000], { still: true }),
      { species: 'human', role: 'tracker', at: [1055, 1000], heading: 270 },
    ],
    { cover: [{ kind: 'tall-grass', rect: [1040, 900, 1200, 1100] }], settings: { throwError: 0 } },
  );
  const [red, spectator] = [await server.join({ band: 'red' }), await server.join({ seeAll: true })];
  spectator.socket.send(JSON.stringify({ type: 'view', rect: [900, 900, 1100, 1100] }));
  await server.tick(30);
  expect(events(red, 'hit')[0]).toMatchObject({ creature: 1, by: null, weapon: 'spear' });
  expect(events(spectator, 'hit')[0]).toMatchObject({ creature: 1, by: 2 });
});

test('a sneaker learns that it is spotted, but not by whom if that one is hidden, and a rival is not told', async () => {
  const server = await serve(
    [
      member('red', [1000, 1000], { name: 'ana', sneak: true }),
      member('blue', [1000, 1100], { heading: 0, still: true }),
    ],
    { cover: [{ kind: 'tall-grass', rect: [900, 1080, 1100, 1200] }] },
  );
  const token = await server.tokenFor('red');
  const [red, blue, admin] = [await server.join({ token }), await server.join({ band: 'blue' }), await server.join()];
  await server.tick(16);
  expect((await read(server, '/api/creatures/ana')).why.detectedBy).toEqual([2]);
  expect(await server.read('/api/creatures/ana', token)).toMatchObject({ sneak: 'noticed', why: { detectedBy: [] } });
  await server.post('/api/admin/pause');
  await server.post('/api/admin/spawn', { species: 'human', role: 'hostile', at: [1020, 1190], heading: 0 });
  await server.post('/api/admin/step', { ticks: 20 });
  await server.tick(0);
  expect(events(admin, 'spotted')).toMatchObject([{ creature: 1, by: 3, band: 'red' }]);
  expect(events(red, 'spotted')).toMatchObject([{ creature: 1, by: null }]);
  expect(blue.all('event')).toEqual([]);
});
