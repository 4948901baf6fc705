import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { coverAt } from '../../workers/sim/engine/terrain/cover.ts';
import { groundAt } from '../../workers/sim/engine/terrain/height.ts';
import { propsIn } from '../../workers/sim/engine/terrain/props.ts';
import { isLineClear } from '../../workers/sim/engine/terrain/sight-line.ts';
import { depthInside } from '../../workers/sim/engine/terrain/walls.ts';
import { apart, Scene, seconds } from '../support/scene.ts';

const man = (place, more = {}) => ({
  name: 'man',
  species: 'human',
  role: 'member',
  band: 'red',
  at: place,
  heading: 90,
  ...more,
});
const inFeet = (terrain, ...corners) => {
  const [x0, z0, x1, z1] = corners.map((feet) => feet * FOOT);
  return propsIn(terrain, { x0, z0, x1, z1 }).map(({ kind, x, z, radius, height }) => ({
    kind,
    x: x / FOOT,
    z: z / FOOT,
    radius: radius / FOOT,
    height: height / FOOT,
  }));
};
const WOODS = [{ kind: 'jungle', rect: [1000, 800, 1600, 1200] }];

describe('trees and rocks', () => {
  it('stand by cover on generated land, and never in water', async () => {
    const { terrain } = (await Scene.of({ seed: 7, terrain: 'generated', squares: [2, 5] })).world;
    const plots = [0, 0, 0, 0, 0];
    const [trees, rocks] = [[...plots], [...plots]];
    for (let x = 26_016; x < 36_000; x += 32)
      for (let z = 112_016; z < 122_000; z += 32) plots[coverAt(terrain, x * FOOT, z * FOOT)]++;
    for (const { kind, x, z } of inFeet(terrain, 26_000, 112_000, 36_000, 122_000))
      (kind === 'tree' ? trees : rocks)[coverAt(terrain, x * FOOT, z * FOOT)]++;
    expect([trees[0] / plots[0], trees[2] / plots[2], rocks[0] / plots[0]]).toEqual([
      expect.closeTo(0.003, 2),
      expect.closeTo(0.5, 1),
      expect.closeTo(0.012, 2),
    ]);
    expect([plots[4] > 0, trees[4], rocks[4]]).toEqual([true, 0, 0]);
  });

  it('are steered round, without a bump', async () => {
    const scene = await Scene.of({ cover: WOODS, creatures: [man([950, 1000])] });
    const trees = inFeet(scene.world.terrain, 0, 0, 3000, 3000);
    const inTheWay = trees.find(({ x }) => x > 1300);
    scene.order({ do: 'goto', at: [950 + (inTheWay.x - 950) * 1.3, 1000 + (inTheWay.z - 1000) * 1.3] });
    expect(scene.run(seconds(80)).story('man')).toEqual(['goto', 'stand']);
    const gaps = scene
      .trace('man')
      .map((line) => Math.min(...trees.map((tree) => apart(line, tree) - tree.radius - 1)));
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(0);
    expect(Math.min(...gaps)).toBeLessThan(1);
  });

  it('let an order to their very spot end beside them', async () => {
    const scene = await Scene.of({ cover: WOODS, creatures: [man([950, 1000], { count: 4 })] });
    const [tree] = inFeet(scene.world.terrain, 1100, 990, 1200, 1010);
    scene.order({ do: 'goto', at: [tree.x, tree.z] });
    for (const member of scene.run(seconds(45)).group('man'))
      expect([scene.statuses(member.name).at(-1), apart(member, tree) < 9]).toEqual(['done', true]);
  });
});

describe('a wall', () => {
  const across = (height) => [{ rect: [1050, 0, 1054, 26_400], height }];
  const walk = async (walls, to = [1100, 1000]) => {
    const scene = await Scene.of({ walls, creatures: [man([1000, 1000])] });
    scene.order({ do: 'goto', at: to });
    return scene.run(seconds(15));
  };

  it('of 2 ft is stepped onto and off, and one a little higher is not', async () => {
    expect((await walk(across(2))).story('man', 'y')).toEqual([0, 2, 0]);
    expect((await walk(across(2.1))).statuses('man')).toEqual(['accepted', 'failed']);
  });

  it('is climbed by stairs, and fallen from faster and faster', async () => {
    const stairs = [2, 4, 6, 8].map((height) => ({ rect: [1030 + 2 * height, 990, 1060, 1010], height }));
    const heights = (await walk(stairs)).story('man', 'y');
    expect([heights.slice(0, 5), heights.at(-1)]).toEqual([[0, 2, 4, 6, 8], 0]);
    // 8 ft takes 0.7 s.
    expect(heights.length - 5).toBeCloseTo(10.5, -0.3);
    expect(heights[5] - heights[6]).toBeLessThan(heights[10] - heights[11]);
  });

  it('hides what is lower than it', async () => {
    const creatures = [man([1000, 1000]), { species: 'hippidion', at: [1100, 1000], still: true }];
    const sees = async (height) => (await Scene.of({ walls: across(height), creatures })).get('man').target !== null;
    expect([await sees(5), await sees(5.5)]).toEqual([true, false]);
  });

  it('is never entered, even by a stampede', async () => {
    const scene = await Scene.of({
      walls: [
        { rect: [1200, 800, 1200.5, 1200] },
        { rect: [1000, 1100, 1200, 1101] },
        { rect: [1100, 990, 1110, 1000] },
      ],
      creatures: [
        { name: 'herd', species: 'hippidion', count: 25, at: [1100, 1020], spread: 50 },
        { name: 'pack', species: 'dire-wolf', count: 5, at: [950, 900], spread: 15, hungry: true },
      ],
    });
    const { plan, species } = scene.run(seconds(60)).world;
    const lines = [...scene.world.idByName.keys()].flatMap((name) => scene.trace(name));
    const radiusOf = (line) => species.radius[plan.species.findIndex(({ name }) => name === line.species)];
    const depths = lines.map((line) =>
      Math.max(...plan.terrain.walls.map((wall) => depthInside(wall, radiusOf(line), line.x * FOOT, line.z * FOOT))),
    );
    const deepest = depths.reduce((a, b) => Math.max(a, b));
    expect([deepest <= 0, deepest > -FOOT]).toEqual([true, true]);
  });
});

describe('a line of sight', () => {
  const line = (terrain, ...feet: [number, number, number, number, number, number]) =>
    isLineClear(terrain, ...(feet.map((value) => value * FOOT) as typeof feet));

  it('that starts against a wall is clear away from it and blocked through it', async () => {
    const { terrain } = (await Scene.of({ walls: [{ rect: [100, 100, 104, 200] }, { rect: [104, 200, 200, 204] }] }))
      .world;
    expect([line(terrain, 100, 5, 150, 50, 5, 150), line(terrain, 100, 5, 150, 150, 5, 150)]).toEqual([true, false]);
    expect([line(terrain, 100, 5, 150, 100, 5, 150), line(terrain, 102, 5, 150, 102, 5, 150)]).toEqual([true, false]);
    // Between two that touch at a corner, and along the seam where they do.
    expect([line(terrain, 94, 5, 210, 114, 5, 190), line(terrain, 104, 5, 50, 104, 5, 250)]).toEqual([false, false]);
  });

  it('agrees with a dense march past walls and rocks, and is the same both ways', async () => {
    const walls = Array.from({ length: 12 }, (_, n) => ({
      rect: [1000 + n * 31, 1000 + ((n * 97) % 350), 1006 + n * 31, 1025 + ((n * 97) % 350)],
      height: 2 + n,
    }));
    const { terrain, plan } = (await Scene.of({ terrain: 'generated', walls, settings: { rocks: 0.5 } })).world;
    const rocks = propsIn(terrain, { x0: 990 * FOOT, z0: 990 * FOOT, x1: 1410 * FOOT, z1: 1410 * FOOT }).filter(
      ({ kind }) => kind === 'rock',
    );
    const topAt = (x, z, margin) => {
      const rock = rocks.find((other) => Math.hypot(other.x - x, other.z - z) <= other.radius + margin);
      const wall = Math.max(
        0,
        ...plan.terrain.walls.filter((other) => depthInside(other, margin, x, z) >= 0).map(({ height }) => height),
      );
      return (
        Math.max(groundAt(terrain, x, z) + wall, rock ? groundAt(terrain, rock.x, rock.z) + rock.height : 0) + margin
      );
    };
    const coordinate = fc.integer({ min: 1000 * FOOT, max: 1400 * FOOT });
    const end = fc
      .tuple(coordinate, coordinate, fc.integer({ min: FOOT, max: 12 * FOOT }))
      .map(([x, z, eye]) => [x, groundAt(terrain, x, z) + eye, z] as const);
    const seen = { true: 0, false: 0 };
    fc.assert(
      fc.property(end, end, (a, b) => {
        const points = Array.from({ length: 1501 }, (_, step) =>
          a.map((start, axis) => start + ((b[axis] - start) * step) / 1500),
        );
        const isClear = isLineClear(terrain, ...a, ...b);
        expect(isLineClear(terrain, ...b, ...a)).toBe(isClear);
        // A clear line clears everything shrunk a little, and a blocked one touches something grown by a step of the march.
        expect(points.every(([x, y, z]) => y > topAt(x, z, isClear ? -4 : 100))).toBe(isClear);
        seen[`${isClear}`]++;
      }),
      { seed: 9, numRuns: 200 },
    );
    expect(Math.min(seen.true, seen.false)).toBeGreaterThan(40);
  });
});
