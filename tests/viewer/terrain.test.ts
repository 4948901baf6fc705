import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Rect } from '../../proto/messages.ts';
import { decodeTerrain } from '../../proto/terrain.ts';
import { CoverProbe } from '../../viewer/scene/terrain/cover-probe.ts';
import { hashAt } from '../../viewer/scene/terrain/noise.ts';
import { prepareTerrain, Quad } from '../../viewer/scene/terrain/prepared-terrain.ts';
import { ancestorOf, spanOf, tilesOver } from '../../viewer/scene/terrain/tile.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { coverAt } from '../../workers/sim/engine/terrain/cover.ts';
import { Cover } from '../../workers/sim/engine/terrain/cover-kinds.ts';
import { groundAt, isCliffAt } from '../../workers/sim/engine/terrain/height.ts';
import { allocateTerrain, openTerrain, type TerrainPlan } from '../../workers/sim/engine/terrain/terrain.ts';
import type { World } from '../../workers/sim/rules/state/world.ts';
import { encodeTerrainWindow } from '../../workers/stream/terrain-window.ts';

const plan: TerrainPlan = {
  width: 2560 * FOOT,
  depth: 1920 * FOOT,
  heightGrid: { columns: 32, rows: 20, cellX: 80 * FOOT, cellZ: 96 * FOOT },
  heightOffset: -40 * FOOT,
  heightScale: 3,
  coverGrid: { columns: 20, rows: 30, cellX: 128 * FOOT, cellZ: 64 * FOOT },
  walls: [],
  props: { seed: 0, rocks: 0, trees: [] },
  patches: [
    { cover: Cover.Woods, x0: 300 * FOOT, z0: 300 * FOOT, x1: 900 * FOOT, z1: 700 * FOOT },
    { cover: Cover.Jungle, x0: 700 * FOOT, z0: 500 * FOOT, x1: 1200 * FOOT, z1: 900 * FOOT },
  ],
};
const terrain = openTerrain(plan, allocateTerrain(plan));
terrain.heights.set(terrain.heights.map((_, index) => hashAt(index, 0, 0) * 65_536));
terrain.cover.set(terrain.cover.map((_, index) => hashAt(index, 0, 1) * (Cover.Water + 1)));

/** About half of these random heights are steeper. */
const MAX_GRADE = 3000;

function windowRound(x: number, z: number) {
  const rect: Rect = [Math.max(0, x - 200), Math.max(0, z - 200), x, z];
  const world = { terrain, settings: { maxGrade: MAX_GRADE }, totals: { shelters: Int32Array.of(0) } } as World;
  return decodeTerrain(
    encodeTerrainWindow(world, { rect, samples: 256, obstacles: false, json: false, fog: null }).buffer as ArrayBuffer,
  );
}

const anyPoint = fc.tuple(fc.nat(plan.width), fc.nat(plan.depth));

test('the viewer finds the cover that the simulation does, at every point', () => {
  const agrees = fc.property(anyPoint, ([x, z]) => {
    const probe = new CoverProbe(windowRound(x / FOOT, z / FOOT));
    probe.moveTo(x / FOOT, z / FOOT);
    expect(probe.kind).toBe(coverAt(terrain, x, z));
  });
  fc.assert(agrees, { numRuns: 3000 });
});

test('the viewer finds the height that the simulation does, at every point', () => {
  const agrees = fc.property(anyPoint, ([x, z]) => {
    const { heights } = windowRound(x / FOOT, z / FOOT);
    const quad = new Quad(heights);
    quad.moveTo(x / FOOT, z / FOOT);
    expect(Math.abs(quad.blend(heights.values) * FOOT - groundAt(terrain, x, z))).toBeLessThan(1);
  });
  fc.assert(agrees, { numRuns: 1000 });
});

test('the viewer finds the cliffs that the simulation does, at every point', () => {
  const found = new Set<boolean>();
  const agrees = fc.property(anyPoint, ([x, z]) => {
    const { heights, steepness } = prepareTerrain(windowRound(x / FOOT, z / FOOT));
    const quad = new Quad(heights);
    quad.moveTo(x / FOOT, z / FOOT);
    found.add(steepness[quad.corner] > 1);
    expect(steepness[quad.corner] > 1).toBe(isCliffAt(terrain, x, z, MAX_GRADE));
  });
  fc.assert(agrees, { numRuns: 1000 });
  expect(found.size).toBe(2);
});

test('tiles cover the part of the view that is in the world, the middle first', () => {
  const span = spanOf(2);
  const tiles = tilesOver([-5 * span, 0.5 * span, 8 * span, 2.5 * span], 2, [2.1 * span, 9 * span]);
  expect(tiles).toHaveLength(9);
  expect(tiles[0]).toEqual({ level: 2, column: 1, row: 1 });
  expect(ancestorOf({ level: -1, column: 17, row: 7 }, 2)).toEqual({ level: 2, column: 2, row: 0 });
});
