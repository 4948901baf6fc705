import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { planFlatLand } from '../../workers/land/generate.ts';
import { eastOf, headingOf, southOf, TURN, turnBetween } from '../../workers/sim/engine/math/angles.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { findInRect, foundRows } from '../../workers/sim/engine/space/nearby.ts';
import { firmRoomAt, isFirmGround } from '../../workers/sim/engine/terrain/footing.ts';
import { groundAt } from '../../workers/sim/engine/terrain/height.ts';
import { isLineClear } from '../../workers/sim/engine/terrain/sight-line.ts';
import { allocateTerrain, bare, openTerrain } from '../../workers/sim/engine/terrain/terrain.ts';
import { Kind, kindOf } from '../../workers/sim/rules/perception/kinds.ts';
import { Life } from '../../workers/sim/rules/state/tables/codes.ts';
import { rowsWhere } from '../support/invariants.ts';
import { Scene } from '../support/scene.ts';
import { BUSY_WORLD } from '../support/worlds.ts';

const check = (property, numRuns = 300) => fc.assert(property, { seed: 20, numRuns });
const between = (min, max) => fc.integer({ min, max });
const share = between(0, 10_000).map((part) => part / 10_000);

const lands = fc
  .record({
    cellX: between(5 * FOOT, 120 * FOOT),
    cellZ: between(5 * FOOT, 120 * FOOT),
    heights: fc.array(between(0, 2000), { minLength: 42, maxLength: 42 }),
    cover: fc.array(fc.constantFrom(0, 0, 0, 0, 0, 1, 2, 4), { minLength: 42, maxLength: 42 }),
  })
  .map(({ cellX, cellZ, heights, cover }) => {
    const grid = { columns: 7, rows: 6, cellX, cellZ };
    const flat = planFlatLand(7 * cellX, 6 * cellZ);
    const plan = { ...bare(flat), heightGrid: grid, coverGrid: grid, heightScale: 7.3, heightOffset: -900 };
    const terrain = openTerrain(plan, allocateTerrain(plan));
    terrain.heights.set(heights);
    terrain.cover.set(cover);
    return terrain;
  });

describe('the spatial index', () => {
  it('finds what brute force finds, after creatures have moved and died', async () => {
    const { world } = (await Scene.of(BUSY_WORLD)).run(900);
    const { x, z } = world.creatures;
    const present = rowsWhere(world, (life) => life !== Life.Gone);
    expect(world.totals.carcasses[0]).toBeGreaterThan(0);
    const reach = fc.oneof(between(0, 400 * FOOT), between(0, 9000 * FOOT), fc.constant(0));
    const kinds = fc.oneof(fc.constantFrom(Kind.Any, Kind.Living, Kind.Carcass), between(1, 255));
    check(
      fc.property(
        fc.constantFrom(...present),
        reach,
        reach,
        reach,
        reach,
        kinds,
        (row, west, north, east, south, mask) => {
          const [x0, z0, x1, z1] = [x[row] - west, z[row] - north, x[row] + east, z[row] + south];
          const isInside = (other) => x[other] >= x0 && x[other] <= x1 && z[other] >= z0 && z[other] <= z1;
          const count = findInRect(world, x0, z0, x1, z1, mask);
          expect([...foundRows(world).slice(0, count).sort()]).toEqual(
            present.filter((other) => isInside(other) && (kindOf(world, other) & mask) !== 0),
          );
        },
      ),
    );
  });
});

describe('the line of sight', () => {
  const ends = fc.tuple(share, share, between(1, 25 * FOOT));
  const place = (terrain, [east, south, eye]) => {
    const [x, z] = [Math.round(east * terrain.width), Math.round(south * terrain.depth)];
    return [x, groundAt(terrain, x, z) + eye, z] as const;
  };

  it('agrees with a dense march, and is the same both ways', () => {
    const seen = { true: 0, false: 0 };
    check(
      fc.property(lands, ends, ends, fc.constantFrom('any', 'east', 'south'), (terrain, from, to, run) => {
        const a = place(terrain, from);
        const b = place(terrain, [run === 'south' ? from[0] : to[0], run === 'east' ? from[1] : to[1], to[2]]);
        const isClear = isLineClear(terrain, ...a, ...b);
        expect(isLineClear(terrain, ...b, ...a)).toBe(isClear);
        let clearance = Infinity;
        for (let t = 0; t <= 1; t += 1 / 4096) {
          const [x, y, z] = a.map((start, axis) => start + (b[axis] - start) * t);
          clearance = Math.min(clearance, y - groundAt(terrain, x, z));
        }
        // The march can step over a crest, and rounds heights.
        if (clearance < -1 || clearance > 40) expect(isClear).toBe(clearance > 0);
        seen[`${isClear}`]++;
      }),
      1000,
    );
    expect(Math.min(seen.true, seen.false)).toBeGreaterThan(200);
  });

  it('is blocked by ground that it only touches', async () => {
    const { terrain } = (await Scene.onGround((x) => (x === 1025 ? 10 : 0), {})).world;
    const across = (feet) => isLineClear(terrain, 825 * FOOT, feet * FOOT, 5000, 1225 * FOOT, feet * FOOT, 5000);
    expect([across(10), across(10 + 1 / FOOT)]).toEqual([false, true]);
  });
});

describe('the safe bound on the ground', () => {
  it('never claims room where there is water or a cliff', () => {
    let claimed = 0;
    check(
      fc.property(lands, share, share, between(0, TURN - 1), share, (terrain, east, south, heading, part) => {
        const [x, z] = [Math.round(east * terrain.width), Math.round(south * terrain.depth)];
        const room = firmRoomAt(terrain, x, z, 1000);
        const distance = Math.floor((room - 2) * Math.sqrt(part));
        if (distance <= 0) return;
        claimed++;
        expect(isFirmGround(terrain, x + eastOf(heading, distance), z + southOf(heading, distance), 1000)).toBe(true);
      }),
      2000,
    );
    expect(claimed).toBeGreaterThan(300);
  });
});

describe('headings', () => {
  it('agree with the built-in trigonometry', () => {
    check(
      fc.property(between(-1e6, 1e6), between(-1e6, 1e6), between(0, TURN - 1), (dx, dz, heading) => {
        fc.pre(dx !== 0 || dz !== 0);
        const exact = Math.round((Math.atan2(dx, -dz) * TURN) / (2 * Math.PI));
        expect(Math.abs(turnBetween(headingOf(dx, dz), exact))).toBeLessThanOrEqual(2);
        const radians = (heading * 2 * Math.PI) / TURN;
        expect(Math.abs(eastOf(heading, 500) - 500 * Math.sin(radians))).toBeLessThan(1);
        expect(Math.abs(southOf(heading, 500) + 500 * Math.cos(radians))).toBeLessThan(1);
      }),
    );
  });
});
