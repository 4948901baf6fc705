import { afterAll, beforeAll, expect, test } from 'vitest';
import { TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  const scenario = {
    terrain: 'flat',
    cover: [{ kind: 'water', rect: [3000, 3000, 4000, 4000] }],
    ecology: { capacity: 60_000 },
    settings: { maxAllies: 3 },
    creatures: [{ name: 'ana', species: 'human', band: 'red', at: [1000, 1000] }],
  };
  server = await TestServer.start(scenario, { workers: 1, lockstep: true });
});
afterAll(() => server.close());

const spawn = async (entry: object) => (await server.post('/api/admin/spawn', entry)).json();
const warningsOf = async (entry: object) => (await spawn(entry)).warnings;

test('allies past the limit are made, with a warning', async () => {
  const allies = { species: 'human', role: 'companion', owner: 'ana', at: [1010, 1000] };
  expect(await warningsOf({ ...allies, count: 3 })).toEqual([]);
  expect(await spawn(allies)).toMatchObject({ creatures: [5], warnings: [expect.stringMatching(/4 allies.* is 3/)] });
  expect(await warningsOf({ species: 'human', band: 'red', at: [990, 1000] })).toEqual([]);
});

test('walkers in deep water get a warning, and the dead and those on the shore do not', async () => {
  const herd = { species: 'bison', count: 5, spread: 30, at: [3500, 3500] };
  expect(await warningsOf(herd)).toEqual([expect.stringMatching(/^5 of them .*deep water/)]);
  expect(await warningsOf({ ...herd, dead: true })).toEqual([]);
  expect(await warningsOf({ ...herd, at: [2900, 3500] })).toEqual([]);
});

test('50,000 in a spread of 10 ft are spread wider, with a warning, and the world goes on', async () => {
  const { tick, creatures, warnings } = await spawn({
    species: 'bison',
    count: 50_000,
    spread: 10,
    at: [15_000, 15_000],
  });
  expect(creatures).toHaveLength(50_000);
  expect(warnings).toEqual([expect.stringMatching(/10 ft cannot hold 50,000.* [\d,]+ ft/)]);
  expect(await (await server.post('/api/admin/step', { ticks: 3 })).json()).toEqual({ tick: tick + 3 });
});
