import { expect } from 'vitest';
import { findInRect, foundRows } from '../../workers/sim/engine/space/nearby.ts';
import { Kind } from '../../workers/sim/rules/perception/kinds.ts';
import { Life } from '../../workers/sim/rules/state/tables/codes.ts';
import { rowsWhere } from './rows.ts';

export { rowsWhere };

export const livingRows = (world) => rowsWhere(world, (life) => life === Life.Alive);

/** Every creature has one id, is inside the world, is in the index once, and is in exactly one job. */
export function expectNobodyLostOrDoubled(world) {
  const { creatures, totals, terrain, ranges } = world;
  const present = rowsWhere(world, (life) => life !== Life.Gone);
  expect(present.length).toBe(totals.living[0] + totals.carcasses[0]);
  expect(new Set(present.map((row) => creatures.id[row])).size).toBe(present.length);
  const count = findInRect(world, 0, 0, terrain.width, terrain.depth, Kind.Any);
  expect([...foundRows(world).slice(0, count).sort()]).toEqual(present);
  expect(world.tiles.count.reduce((a, b) => a + b)).toBe(present.length);
  const jobsOfRow = new Uint8Array(totals.rows[0]);
  for (let range = 0; range < totals.ranges[0]; range++) {
    for (let row = ranges.from[range]; row < ranges.to[range]; row++) jobsOfRow[row]++;
  }
  expect(jobsOfRow.every((jobs) => jobs === 1)).toBe(true);
}

/** The least distance between two of these creatures, as a share of the sum of their radii. */
export function tightestPair(world, rows = livingRows(world), counts = (_a, _b) => true) {
  const { x, z, species } = world.creatures;
  const { radius } = world.species;
  const byX = rows.toSorted((a, b) => x[a] - x[b]);
  let tightest = Infinity;
  for (let first = 0; first < byX.length; first++) {
    for (let next = first + 1; next < byX.length && x[byX[next]] - x[byX[first]] < 40 * 256; next++) {
      const [a, b] = [byX[first], byX[next]];
      if (counts(a, b))
        tightest = Math.min(tightest, Math.hypot(x[a] - x[b], z[a] - z[b]) / (radius[species[a]] + radius[species[b]]));
    }
  }
  return tightest;
}
