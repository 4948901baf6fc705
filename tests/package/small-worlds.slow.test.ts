import { ACTIONS, createWorld } from 'steppe';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { mixedWorld } from '../support/worlds.ts';

async function open(scenario: unknown, options = {}) {
  const world = await createWorld(scenario, options);
  onTestFinished(() => world.close());
  return world;
}

afterEach(() => vi.unstubAllEnvs());

/** Every brain on generated land, with births, deaths, walls, and all that a band can meet. */
const BUSY = {
  ...mixedWorld(200),
  ecology: { year: '60s' },
  settings: { lifePeriod: 2, rotTime: 10 },
  encounters: true,
  hoards: true,
  bands: { upkeep: true, growth: true },
  goal: { kill: 'bison', count: 3 },
};

async function play(world, steps: number) {
  const told = [];
  for (let step = 0; step < steps; step++) {
    const { memberIds } = await world.observe('red');
    const actions = Array.from(memberIds, (_, slot) => (7 * world.tick + 11 * slot) % ACTIONS.length);
    told.push(await world.step(37, await world.ordersFor('red', actions)));
  }
  return { told, seen: await world.observe('red'), hash: await world.hash() };
}

test('worlds that share compiled code and are reset and restored in place have the history of worker threads', async () => {
  const threaded = await open(BUSY, { seed: 8, workers: 1 });
  const [early, saved, late] = [await play(threaded, 5), await threaded.save(), await play(threaded, 5)];

  vi.stubEnv('STEPPE_COMPILE', 'checked');
  const [first, second] = [await open(BUSY, { seed: 1 }), await open(BUSY, { seed: 2 })];
  await play(first, 12);
  await first.addWall({ rect: [11_900, 19_000, 11_904, 19_200] });
  await first.configure({ sightRange: 100 });
  await first.spawn({ name: 'extra', species: 'bison', count: 40, at: [12_000, 19_000] });
  await play(first, 2);
  await first.reset(8);
  await second.restore(saved);
  expect(await play(first, 5)).toEqual(early);
  expect(await play(second, 5)).toEqual(late);
  expect(await first.creature('extra-1')).toBeNull();

  vi.unstubAllEnvs();
  await threaded.reset(3);
  await threaded.restore(await first.save());
  expect(await play(threaded, 5)).toEqual(late);
});
