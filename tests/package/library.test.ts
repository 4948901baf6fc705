import { createWorld, InputError } from 'steppe';
import { expect, onTestFinished, test } from 'vitest';
import { steppe } from '../support/built.ts';

async function open(scenario: unknown, options = {}) {
  const world = await createWorld(scenario, { workers: 1, ...options });
  onTestFinished(() => world.close());
  return world;
}

test('a script gets the history that steppe run gives', async () => {
  const running = steppe('run', 'people', '--seed', 5, '--ticks', 60, '--workers', 1, '--json');
  const world = await open('people', { seed: 5 });
  await world.step();
  await world.step(59);
  const { tick, population, census } = world;
  expect(JSON.parse((await running).stdout)).toMatchObject({ tick, population, census, hash: await world.hash() });
  expect((await world.creatures()).filter(({ alive }) => alive)).toHaveLength(population);
  expect(await world.creatures([-9, -9, -1, -1])).toEqual([]);
  expect(await world.creature('nobody')).toBeNull();
});

test('what is wrong is named, and leaves the world as it was', async () => {
  const ana = { name: 'ana', species: 'human', role: 'member', band: 'red', at: [1000, 1000] };
  const world = await open({ terrain: 'flat', creatures: [ana] });
  for (const [attempt, cause] of [
    [() => createWorld({ wildlive: 1 }), /Did you mean "wildlife"/],
    [() => createWorld({}, { workers: 0 }), /^options: workers: expected/],
    [() => world.step(1.5), /whole number/],
    [() => world.step(1, [{ band: 'rad', do: 'wait' }]), /Did you mean "red"/],
    [() => world.step(1, [{ band: 'red', do: 'goto', at: [Number.NaN, 0] }]), /at is \[x, z\]/],
    [() => world.creatures([5, 5, 0, 0]), /x0 <= x1/],
  ] as const) {
    const error = await attempt().catch((thrown: Error) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(cause);
  }
  const stepped = await world.step(1, [{ band: 'red', do: 'dance' }]);
  expect(stepped).toMatchObject({ tick: 1, verdicts: [{ status: 'rejected', code: 'unknown-order' }] });
});
