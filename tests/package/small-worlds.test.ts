import { ACTIONS, createWorld, FEATURES, InputError } from 'steppe';
import { expect, onTestFinished, test } from 'vitest';

async function open(scenario: unknown, options = {}) {
  const world = await createWorld(scenario, options);
  onTestFinished(() => world.close());
  return world;
}

const ana = { name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000], heading: 0 };
const small = (...others: object[]) => ({
  terrain: 'flat',
  cover: [{ kind: 'tall-grass', rect: [1050, 900, 1200, 1100] }],
  walls: [{ rect: [900, 950, 904, 1050], height: 30 }],
  creatures: [ana, ...others],
});

test('a world whose settings were edited restores with them, and a reset undoes them', async () => {
  const world = await open(small({ species: 'bison', still: true, at: [1000, 1200] }));
  const sees = async () => (await world.observe('red')).creatureIds[0];
  await world.configure({ sightRange: 100 });
  const saved = await world.save();
  await world.reset();
  expect([world.tick, await sees()]).toEqual([0, 2]);
  await world.restore(saved);
  expect([world.tick, await sees()]).toEqual([1, 0]);
});

test('an observation holds nothing of what is out of range, in cover, behind a wall or sneaking unseen', async () => {
  const observed = async (...others: object[]) => {
    const world = await open(small(...others));
    await world.step(5);
    return world.observe('red');
  };
  const alone = await observed();
  const bison = (at: number[]) => ({ species: 'bison', still: true, at });
  const rival = { ...ana, name: 'bo', band: 'blue', at: [1000, 1030] };
  const hidden = [bison([1000, 690]), bison([1100, 1000]), bison([850, 1000]), { ...rival, sneak: true }];
  expect(await observed(...hidden)).toEqual(alone);
  expect(alone.ground.filter(Boolean)).toHaveLength(3 * 9 + 5);

  const { creatures, members, mask } = await observed(bison([1000, 1150]), rival);
  const named = (names: string[], values: Float32Array, row = 0) =>
    Object.fromEntries(names.map((name, place) => [name, values[row * names.length + place]]));
  expect(named(FEATURES.creatures, creatures, 0)).toMatchObject({ present: 1, person: 1, rival: 1, own: 0 });
  expect(named(FEATURES.creatures, creatures, 1)).toMatchObject({ present: 1, east: 0, south: 0.5, fleeing: 0 });
  expect(named(FEATURES.members, members)).toMatchObject({ lead: 1, foe: 1, 'foe-distance': 0.5, 'foe-health': 1 });
  expect(['attack-0', 'attack-1', 'attack-2'].map((name) => mask[ACTIONS.indexOf(name)])).toEqual([0, 1, 0]);
});

test('what is wrong is named, and leaves the world as it was', async () => {
  const [world, other] = [await open({ ...small(), goal: { survive: 4 } }), await open(small())];
  expect(await world.step(30)).toMatchObject({ reward: 0.5, terminated: false, truncated: false });
  const [hash, saved] = [await world.hash(), await world.save()];
  for (const [attempt, cause] of [
    [async () => world.restore(await other.save()), /from another world/],
    [() => world.restore(saved.subarray(1)), /damaged/],
    [() => world.restore(undefined), /not a saved state/],
    [() => world.reset(-1), /seed: expected a whole number/],
    [() => world.observe('rad'), /Did you mean "red"/],
    [() => world.ordersFor('red', [35]), /from 0 to 34/],
  ] as const) {
    const error = await attempt().catch((thrown: Error) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(cause);
  }
  expect(await world.hash()).toBe(hash);
  await world.close();
  await expect(world.step()).rejects.toThrow(/closed/);
});

test('a loop of steps lets timers run', async () => {
  const world = await open(small());
  let hasRung = false;
  setTimeout(() => {
    hasRung = true;
  });
  while (!hasRung && world.tick < 1e6) await world.step();
  expect(hasRung).toBe(true);
});
