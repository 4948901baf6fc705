import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { fillVoids } from '../../services/scenario/terrain/land/fill-voids.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { coverAt } from '../../workers/sim/engine/terrain/cover.ts';
import { COVER_NAMES } from '../../workers/sim/engine/terrain/cover-kinds.ts';
import { groundAt } from '../../workers/sim/engine/terrain/height.ts';
import { openTerrain, type TerrainMemory } from '../../workers/sim/engine/terrain/terrain.ts';
import { scratch } from '../support/built.ts';
import { asciiOf, gridOf, HILLS, pngOf } from './height-files.ts';

const METRE = FOOT / 0.3048;
const MADE_UP = 'xllcorner 0\nyllcorner 0\ncellsize 30';

async function landOf(grid, keys = {}, place = undefined) {
  const file = scratch()('land.asc', asciiOf(grid, place));
  const { plan, land } = await blueprintOf({ terrain: { file, ...keys } });
  const terrain = openTerrain(plan.terrain, land as TerrainMemory);
  const { cellX, cellZ } = terrain.heightGrid;
  return {
    terrain,
    metres: (column, row) => groundAt(terrain, (column + 0.5) * cellX, (row + 0.5) * cellZ) / METRE,
    cover: (column, row) => COVER_NAMES[coverAt(terrain, (column + 0.5) * cellX, (row + 0.5) * cellZ)],
    share: (kind) => terrain.cover.filter((cover) => COVER_NAMES[cover] === kind).length / terrain.cover.length,
  };
}

test("the world takes the file's size and heights", async () => {
  const { terrain, metres } = await landOf(HILLS, { cell: [300, 500], waterLevel: 'none' });
  expect([terrain.width / FOOT, terrain.depth / FOOT]).toEqual([37 * 300, 23 * 500]);
  expect(terrain.coverGrid.cellX).toBe(100 * FOOT);
  expect(gridOf(37, 23, (column, row) => Math.round(20 * metres(column, row)) / 20)).toEqual(HILLS);
});

test('a large void in a slope is filled with the slope', () => {
  const isVoid = (column, row) => Math.hypot(column - 150, row - 140) < 100;
  const values = Float32Array.from(gridOf(301, 299, (x, z) => (isVoid(x, z) ? Number.NaN : x + 2 * z)).flat());
  fillVoids({ columns: 301, rows: 299, values });
  const dropAcross = 200 * Math.hypot(1, 2);
  const errors = values.map((value, cell) => Math.abs(value - (cell % 301) - 2 * Math.floor(cell / 301)));
  expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(0.02 * dropAcross);
});

describe('water', () => {
  const bowl = gridOf(60, 60, (column, row) => Math.max(250, 200 + 5 * Math.hypot(column - 30, row - 30)));
  const coast = (floor) => gridOf(60, 60, (column, row) => (column < 20 ? floor : column - 19 + row / 10));

  test('a level floor with banks all round is a lake', async () => {
    const { cover, share } = await landOf(bowl);
    expect(cover(30, 30)).toBe('water');
    expect(share('water')).toBeCloseTo((Math.PI * 100) / 3600, 2);
    expect((await landOf(bowl, { waterLevel: 'none' })).share('water')).toBe(0);
  });

  test.each([0, -400])('a coast whose floor is at %i m has a sea, level at 0', async (floor) => {
    const { share, metres } = await landOf(coast(floor));
    expect(share('water')).toBeCloseTo(1 / 3, 1);
    expect(metres(5, 5)).toBeCloseTo(0, 1);
  });

  test.each([
    ['a file of zeros', gridOf(60, 60, () => 0), undefined],
    ['a polder', gridOf(60, 60, (column, row) => column / 4 + row / 100 - 6), undefined],
    [
      'terraces of rounded heights',
      gridOf(60, 60, (x, z) => 9 + Math.round(Math.hypot(x - 30, z - 30) / 9)),
      undefined,
    ],
    ['a made-up plain at 0 beside a hill', coast(0), MADE_UP],
  ])('%s is dry', async (_, grid, place) => {
    expect((await landOf(grid, {}, place)).share('water')).toBe(0);
  });

  test('waterLevel floods what is below it', async () => {
    const { cover, metres } = await landOf(bowl, { waterLevel: '300m' });
    expect([cover(48, 30), cover(52, 30) === 'water']).toEqual(['water', false]);
    expect(metres(30, 30)).toBeCloseTo(300, 1);
  });
});

test('woods favour valleys and stop at the tree line, the same on any Node version', async () => {
  const ridges = (base) => gridOf(200, 200, (column) => base + 6 * Math.abs((column % 40) - 20));
  const { cover, share, terrain } = await landOf(ridges(300));
  const wooded = (first) =>
    gridOf(4, 200, (n, row) => cover(first + 40 * n, row))
      .join()
      .split(/woods|jungle/).length;
  expect(wooded(20)).toBeGreaterThan(3 * wooded(40));
  for (const kind of ['open', 'tall-grass', 'woods']) expect(share(kind)).toBeGreaterThan(0.01);
  expect(createHash('sha256').update(terrain.cover).digest('hex').slice(0, 12)).toMatchInlineSnapshot(`"a79d9422fad7"`);
  expect((await landOf(ridges(3500))).share('open')).toBe(1);
});

test('a cover image of any size is stretched over the land, each colour read as the nearest', async () => {
  const colours = ['fafaf0', 'e0e030', '228b22', '0a3c14', '1e50e6'].map((hex) => [...Buffer.from(hex, 'hex')]);
  const { cover } = await landOf(HILLS, { cover: scratch()('cover.png', pngOf([colours])) });
  expect([3, 11, 18, 26, 33].map((column) => cover(column, 10))).toEqual(COVER_NAMES);
});

test.each([
  [{ cell: '20000m' }, undefined, /too large for a world: it covers 92 by 58 map squares.*48/],
  [{}, [2, 2], /squares: the height file makes a world of 1 by 1 squares, not 2 by 2/],
  [{ range: '5m' }, undefined, /terrain.range: expected the heights of black and of white/],
  [{ waterLevel: '5000m' }, undefined, /terrain.waterLevel: it floods all the land/],
  [{ cover: 'none.png' }, undefined, /terrain.cover: none.png: cannot be read/],
  [{ cel: 30 }, undefined, /terrain.cel: unknown key.*cell/],
])('a scenario with the keys %j and squares %j is refused', async (keys, squares, cause) => {
  const file = scratch()('land.asc', asciiOf(HILLS));
  await expect(blueprintOf({ terrain: { file, ...keys } }, { squares })).rejects.toThrow(cause);
});

test('a scenario is told the keys to give, not the flags', async () => {
  const file = scratch()('land.png', pngOf([[1, 2]]));
  await expect(blueprintOf({ terrain: { file } })).rejects.toThrow(/"cell: 30m".*"range: 428m..1642m"/);
});
