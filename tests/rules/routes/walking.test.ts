import { describe, expect, it } from 'vitest';
import { blueprintOf } from '../../../services/scenario/load.ts';
import { WorldPool } from '../../../workers/pool/pool.ts';
import { FOOT } from '../../../workers/sim/engine/math/units.ts';
import { allowanceOf } from '../../../workers/sim/engine/routes/planner.ts';
import { isFirmGround } from '../../../workers/sim/engine/terrain/footing.ts';
import { apart, at, Scene, seconds, speedOf } from '../../support/scene.ts';

const man = (place, more = {}) => ({ name: 'man', species: 'human', role: 'member', band: 'red', at: place, ...more });

/** A square of wall round (x, z), with a gap of `door` feet in its west side. */
function pen(x, z, half, door = 0) {
  const [x0, z0, x1, z1] = [x - half, z - half, x + half, z + half];
  const sides = [
    [x0, z0 - 4, x1, z0],
    [x0, z1, x1, z1 + 4],
    [x1, z0 - 4, x1 + 4, z1 + 4],
  ];
  return [...sides, [x0 - 4, z0 - 4, x0, z - door / 2], [x0 - 4, z + door / 2, x0, z1 + 4]].map((rect) => ({ rect }));
}

const bandsOfTen = (count, placeOf, goal) => ({
  creatures: Array.from({ length: count }, (_, band) =>
    man(placeOf(band), { name: `b${band}`, band: `b${band}`, count: 10 }),
  ),
  orders: Array.from({ length: count }, (_, band) => ({ band: `b${band}`, do: 'goto', at: goal })),
});

function walked(trace) {
  return trace.slice(1).reduce((sum, line, index) => sum + apart(line, trace[index]), 0);
}

describe('a mover with a goal', () => {
  it('goes round a lake, miles off and across a border, by nearly the shortest way', async () => {
    const scene = await Scene.of({
      squares: [2, 1],
      settings: { runFatigue: 0 },
      cover: [{ kind: 'water', rect: [25_000, 9000, 28_000, 15_000] }],
      creatures: [man([21_000, 11_000])],
    });
    scene.order({ do: 'goto', at: [32_000, 11_000] });
    expect(scene.run(seconds(1250)).statuses('man')).toEqual(['accepted', 'done']);
    expect(walked(scene.trace('man')) / (2 * Math.hypot(4000, 2000) + 3000)).toBeCloseTo(1, 2);
  });

  it('finds the one ramp up a cliff', async () => {
    const ground = (x, z) =>
      Math.abs(z - 3000) < 150 ? Math.max(0, Math.min(200, (x - 1700) / 3)) : x > 2000 ? 200 : 0;
    const scene = await Scene.onGround(ground, { creatures: [man([1800, 1500])] });
    scene.order({ do: 'goto', at: [2300, 1500] });
    expect(scene.run(seconds(420)).statuses('man')).toEqual(['accepted', 'done']);
    expect(scene.get('man').y).toBe(200);
  });

  it('crosses miles of generated land, round its lakes and through its woods', async () => {
    const scene = await Scene.of({
      seed: 7,
      squares: [2, 5],
      terrain: 'generated',
      settings: { runFatigue: 0 },
      creatures: [man([31_000, 117_400])],
    });
    scene.order({ do: 'goto', at: [36_500, 117_000] });
    expect(scene.runUntil(() => scene.statuses('man').length > 1, seconds(6000))).toBe(true);
    expect(scene.statuses('man')).toEqual(['accepted', 'done']);
    expect(walked(scene.trace('man'))).toBeGreaterThan(10_000);
    expect(scene.trace('man').every(({ x, z }) => isFirmGround(scene.world.terrain, x * FOOT, z * FOOT, 1000))).toBe(
      true,
    );
  });

  it('takes only a door that its body fits through', async () => {
    const returns = async (species) => {
      const scene = await Scene.of({
        walls: pen(1100, 1000, 40, 8),
        creatures: [{ name: 'it', species, role: 'guard', at: [1200, 1000], post: [1100, 1000] }],
      });
      return scene
        .run(seconds(60))
        .trace('it')
        .some((line) => apart(line, at([1100, 1000])) < 20);
    };
    expect([await returns('bison'), await returns('mammoth')]).toEqual([true, false]);
  });

  it('stops as near as it can to a point against a wall', async () => {
    const scene = await Scene.of({ walls: [{ rect: [1100, 900, 1104, 1100] }], creatures: [man([1000, 1000])] });
    scene.order({ do: 'goto', at: [1104.2, 1000] });
    expect(scene.run(seconds(40)).statuses('man')).toEqual(['accepted', 'done']);
    expect(apart(scene.get('man'), at([1105, 1000]))).toBeLessThan(1);
  });

  it.each([
    ['in water', { cover: [{ kind: 'water', rect: [1100, 900, 1300, 1100] }] }],
    ['inside a wall', { walls: [{ rect: [1190, 990, 1210, 1010] }] }],
    ['across a river that has no ford', { cover: [{ kind: 'water', rect: [1100, 0, 1150, 26_400] }] }],
  ])('fails at once, with the reason, for a point %s', async (_, land) => {
    const scene = await Scene.of({ ...land, creatures: [man([1000, 1000])] });
    scene.order({ do: 'goto', at: [1200, 1000] });
    expect(scene.run(5).eventsOf('order').at(-1)).toMatchObject({ status: 'failed', code: 'unreachable' });
    expect(scene.get('man')).toMatchObject({ x: 1000, z: 1000, action: 'stand' });
  });

  it('plans again when it makes no headway, and in the end gives up', async () => {
    const plug = { species: 'bison', at: [1058, 1000], still: true };
    const scene = await Scene.of({ walls: pen(1100, 1000, 40, 6), creatures: [man([1000, 1040]), plug] });
    scene.order({ do: 'goto', at: [1100, 1030] });
    expect(scene.run(seconds(120)).eventsOf('order').at(-1)).toMatchObject({ status: 'failed', code: 'blocked' });
  });

  it('does not ask again every tick for a post that it cannot reach', async () => {
    const scene = await Scene.of({
      walls: pen(1100, 1000, 40),
      creatures: [{ species: 'smilodon', role: 'guard', at: [1200, 1000], post: [1100, 1000] }],
    });
    let searches = 0;
    for (let count = 0; count < seconds(60); count++) searches += scene.run(1).world.totals.planned[0];
    expect(searches).toBe(6);
  });
});

describe('a crowd', () => {
  const doorway = { walls: pen(1100, 1000, 40, 4), ...bandsOfTen(3, (band) => [1000, 940 + 50 * band], [1110, 1015]) };

  it('of thirty gets through one doorway to one point, and comes to rest', async () => {
    const scene = (await Scene.of(doorway)).run(seconds(75));
    for (const name of scene.world.idByName.keys()) {
      expect(scene.statuses(name).at(-1)).toBe('done');
      expect(apart(scene.get(name), at([1110, 1015]))).toBeLessThan(16);
      expect(speedOf(scene.trace(name), seconds(70), seconds(74))).toBe(0);
    }
  });

  it('has one history on any number of workers', async () => {
    const pool = await WorldPool.create(await blueprintOf({ terrain: 'flat', ecology: false, ...doorway }), 3);
    await pool.advance({ ticks: 500 });
    const hash = await pool.read('hash');
    await pool.close();
    expect(hash).toBe((await Scene.of(doorway)).run(500).hash);
  });

  it('of 500 ordered into a sealed hollow all fail, with bounded work in each tick and none afterwards', async () => {
    const scene = await Scene.of({
      walls: pen(3000, 3000, 40),
      ...bandsOfTen(50, (band) => [1000 + 40 * band, 1000], [3000, 3000]),
    });
    const searches = Array.from({ length: 60 }, () => scene.run(1).world.totals.planned[0]);
    const { settings } = scene.world;
    expect(Math.max(...searches) * allowanceOf(settings, 0)).toBeLessThanOrEqual(settings.plannerWork);
    expect(searches.reduce((a, b) => a + b)).toBe(500);
    expect(scene.eventsOf('order').filter(({ code }) => code === 'unreachable').length).toBe(500);
  });
});

describe('the shipped ruins', () => {
  it('lead the band in, up the terrace, and its lead off the edge', async () => {
    const scene = (await Scene.shipped('ruins', { wildlife: 0 })).run(1300);
    expect(scene.statuses('ana').filter((status) => status === 'done').length).toBe(3);
    expect(scene.get('bo').y - scene.get('ana').y).toBeGreaterThan(4);
  });
});
