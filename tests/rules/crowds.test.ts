import { expect, it } from 'vitest';
import { tightestPair } from '../support/invariants.ts';
import { apart, at, Scene } from '../support/scene.ts';

it.each([
  ['hippidion', 30],
  ['human', 3000],
  ['mammoth', 600],
])('widens a spread that cannot hold its count: %s, %i', async (species, count) => {
  const role = species === 'human' ? 'neutral' : 'wild';
  const { world } = await Scene.of({ creatures: [{ species, role, count, spread: 10, at: [9000, 9000] }] });
  expect(world.totals.living[0]).toBe(count);
  expect(tightestPair(world)).toBeGreaterThan(0.6);
});

it('keeps a spread that can', async () => {
  const scene = await Scene.of({
    creatures: [{ name: 'pack', species: 'dire-wolf', count: 20, spread: 10, at: [9000, 9000] }],
  });
  expect(Math.max(...scene.group('pack').map((wolf) => apart(wolf, at([9000, 9000]))))).toBeLessThanOrEqual(10);
});

it.each([10, 100_000])("piles nobody up in the world's corner, with a spread of %i ft", async (spread) => {
  const { world } = await Scene.of({ creatures: [{ species: 'bison', count: 2000, spread, at: [0, 0] }] });
  const places = Array.from({ length: 2000 }, (_, row) => `${world.creatures.x[row]} ${world.creatures.z[row]}`);
  expect(new Set(places).size).toBeGreaterThan(1990);
});
