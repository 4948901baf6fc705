import { expect, onTestFinished, test } from 'vitest';
import type { Clash, CreatureAnswer, Load, SightField } from '../../proto/answers.ts';
import { HELD_NAMES, HELD_SHIFT, WINDING_UP } from '../../proto/tile.ts';
import { TestServer } from '../support/server.ts';

const person = (name: string, at: number[], more = {}) => ({ name, species: 'human', at, ...more });
const member = (name: string, band: string, at: number[], more = {}) =>
  person(name, at, { role: 'member', band, still: true, ...more });

async function serve(scenario: object): Promise<TestServer> {
  const server = await TestServer.start({ terrain: 'flat', ecology: false, ...scenario }, { workers: 1 });
  onTestFinished(() => server.close());
  return server;
}

/** A raider throws at red, and blue is far away. */
const RAID = {
  settings: { throwError: 0 },
  creatures: [
    member('ana', 'red', [1056, 1000], { weapons: ['club'] }),
    member('cy', 'blue', [3000, 1000]),
    person('foe', [1000, 1000], { role: 'hostile', heading: 90 }),
  ],
};

test('a throw is streamed from wind-up to wound, to those who watch it and can see it', async () => {
  const server = await serve(RAID);
  const [admin, elsewhere] = [await server.join(), await server.join()];
  const [red, blue] = [await server.join({ band: 'red', format: 'json' }), await server.join({ band: 'blue' })];
  elsewhere.client.view([2000, 0, 4000, 2000]);
  while (admin.all('event').length === 0) await server.tick();

  const flight = admin.all('missiles').map(({ missiles }) => missiles[0]);
  expect(flight[0]).toMatchObject({ weapon: 'spear' });
  expect(flight[1].x - flight[0].x).toBeCloseTo(flight[0].velocity[0], 1);
  expect(Math.max(...flight.map(({ lift }) => lift))).toBeGreaterThan(7);
  expect(red.all('missiles')).toEqual(admin.all('missiles'));
  expect([...blue.all('missiles'), ...elsewhere.all('missiles')]).toEqual([]);

  const marks = admin.all('frame').map((frame) => frame.marks[frame.id.indexOf(3)]);
  expect(marks.some((mark) => mark & WINDING_UP)).toBe(true);
  expect([...admin.last('frame').marks].map((mark) => HELD_NAMES[mark >> HELD_SHIFT])).toEqual([
    'club',
    'spear',
    'spear',
  ]);
  expect(red.last('band').creatures).toMatchObject([
    { name: 'ana', species: 'human', health: 0.65, fatigue: 0, sneak: 'off', carries: ['club'] },
  ]);
});

test('a fight is listed for those who can see both sides', async () => {
  const server = await serve(RAID);
  await server.tick(2);
  const fight = { kind: 'fight', creature: 3, species: 'human', quarry: 1, x: 1000, z: 1000 };
  expect(await server.read<Clash[]>('/api/clashes?near=0,0')).toMatchObject([fight]);
  expect(await server.read('/api/clashes', await server.tokenFor('red'))).toMatchObject([fight]);
  expect(await server.read('/api/clashes', await server.tokenFor('blue'))).toEqual([]);
});

test('a field of sight ends at walls, and skips cover beyond 50 ft', async () => {
  const server = await serve({
    walls: [{ rect: [1100, 950, 1104, 1050], height: 12 }],
    cover: [{ kind: 'tall-grass', rect: [900, 800, 1100, 970] }],
    creatures: [member('ana', 'red', [1000, 1000], { heading: 180 }), member('cy', 'blue', [3000, 1000])],
  });
  const [{ start, width, sectors }] = await server.read<SightField[]>('/api/sight?of=ana');
  const toward = (heading: number) => sectors[Math.floor((heading - start) / width)];
  expect([toward(180), toward(90), toward(0)]).toEqual([
    [0, 300],
    [0, 100],
    [0, 50, 200, 300],
  ]);

  const [cone] = await server.read<SightField[]>('/api/sight?of=ana&ahead=true');
  expect([cone.start, Math.round(cone.width * cone.sectors.length)]).toEqual([90, 180]);
  const blue = await server.tokenFor('blue');
  expect(await server.read('/api/sight?of=ana,cy,nobody', blue)).toEqual(await server.read('/api/sight?of=cy'));
});

test.each(['sight', `sight?of=${Array(33).fill(1)}`, 'sight?of=1&ahead=yes', 'clashes?near=1', 'clashes?far=1,1'])(
  '%s is a bad query',
  async (path) => expect(await (await serve(RAID)).read(`/api/${path}`)).toMatchObject({ code: 'bad-query' }),
);

test('a route leads round a wall to the goal, and a rival is not told it', async () => {
  const server = await serve({
    walls: [{ rect: [1050, 950, 1054, 1050], height: 12 }],
    creatures: [member('ana', 'red', [1000, 1000], { still: false }), member('cy', 'blue', [980, 1000])],
  });
  void (await server.join({ band: 'red' })).client.order({ do: 'goto', at: [1100, 1000] });
  await server.tick(5);
  const { why } = await server.read<CreatureAnswer>('/api/creatures/ana', await server.tokenFor('red'));
  expect(why?.route.at(-1)).toEqual([1100, 1000]);
  expect(Math.abs((why?.route[0][1] ?? 1000) - 1000)).toBeGreaterThan(50);
  const blue = await server.tokenFor('blue');
  expect(await server.read('/api/creatures/ana', blue)).not.toHaveProperty('why');
  expect(await server.read('/api/creatures/nobody?missing=null', blue)).toBeNull();
});

test("a band's report holds a thief's demand until it is answered", async () => {
  const server = await serve({
    creatures: [member('ana', 'red', [1000, 1000]), person('sly', [1008, 1000], { role: 'thief' })],
  });
  const red = await server.join({ band: 'red' });
  await server.tick(20);
  expect(red.last('band').demand).toEqual({ thief: 2, until: red.last('event').tick + 300 });
  void red.client.order({ do: 'act', activity: 'give' });
  await server.tick();
  expect(red.last('band')).toMatchObject({ demand: null, meat: 0 });
});

test('the load adds up by phase, and counts the living by square', async () => {
  const herd = { species: 'bison', count: 20, at: [30_000, 1000] };
  const server = await serve({ squares: [2, 1], creatures: [...RAID.creatures, herd] });
  await server.tick(4);
  const { ticks, tickMs, phaseMs, workerJobs, squares } = await server.read<Load>('/api/admin/load');
  expect(ticks).toBe(4);
  expect(phaseMs.decide).toBeGreaterThan(0);
  expect(Object.values(phaseMs).reduce((sum, spent) => sum + spent)).toBeCloseTo(tickMs);
  expect(workerJobs[0]).toBeGreaterThanOrEqual(10);
  expect(squares).toEqual({ size: 26_400, columns: 2, rows: 1, living: [3, 20] });
});
