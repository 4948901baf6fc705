import { describe, expect, it } from 'vitest';
import { blueprintOf } from '../../../services/scenario/load.ts';
import { FOOT, fromDegrees, GAME, MAX_AVATARS, packMoves, Random, TURN } from '../../../workers/sim/index.ts';
import { plainGroup } from '../../../workers/sim/rules/population/place.ts';
import { Role } from '../../../workers/sim/rules/state/tables/codes.ts';
import { hero, moveOf, walk } from '../../support/avatars.ts';
import { apart, Scene, seconds } from '../../support/scene.ts';

const strike = (scene, target, damage, by = 'hero') =>
  scene.step(1, [{ type: 'strike', band: GAME, by, target, damage }]).verdicts[0];

/** It faces north, and keeps to one spell of standing. */
const STANDING = { wanderChance: 0, migrateChance: 0, flockChance: 0 };
const horse = { name: 'horse', species: 'hippidion', at: [5000, 5000], heading: 0 };

describe('wildlife', () => {
  it.each([
    ['flees an avatar that walks up behind it', [5000, 5400], false, true],
    ['lets one sneak up behind it', [5000, 5400], true, false],
    ['flees one that sneaks up in front of it', [5000, 4600], true, true],
  ])('a horse %s', async (_, from, sneak, flees) => {
    const scene = await Scene.of({ settings: STANDING, creatures: [hero(from, { sneak }), horse] });
    walk(scene, [5000, 5000 + Math.sign(from[1] - 5000) * 8], 8);
    scene.run(seconds(2));
    expect(scene.story('horse').includes('flee')).toBe(flees);
    expect(apart(scene.get('hero'), scene.get('horse')) > 150).toBe(flees);
    expect(scene.eventsOf('spotted')).toEqual(sneak && flees ? [expect.objectContaining({ by: 2, band: null })] : []);
  });

  it('a hungry smilodon hunts one down as it runs, and each hit is told', async () => {
    const cat = { name: 'cat', species: 'smilodon', hungry: true, at: [5000, 5150] };
    const scene = await Scene.of({ creatures: [hero([5000, 5000]), cat] });
    walk(scene, [5000, 4000], 12);
    expect(scene.story('cat')).toContain('hunt');
    expect(scene.eventsOf('hit', 'hero').map(({ by, damage }) => [by, damage])).toEqual(Array(3).fill([2, 45]));
    expect(scene.eventsOf('death')).toMatchObject([{ creature: 1, cause: 'predation', by: 2 }]);
    expect(scene.story('hero')).toEqual(['stand', 'dead']);
  });

  it.each([
    ['from afar', [5000, 4850], false],
    ['from close by', [5000, 4985], false],
    ['from hiding, behind it', [5000, 5120], true],
  ])('a bison struck %s charges the striker, and dies of enough strikes', async (_, from, sneak) => {
    const bison = { name: 'bison', species: 'bison', at: [5000, 5000], heading: 0 };
    const scene = await Scene.of({ settings: STANDING, creatures: [hero(from, { sneak }), bison] });
    expect(strike(scene, 'bison', 30)).toEqual({ status: 'accepted', order: 0, creatures: [2] });
    expect(scene.eventsOf('hit')).toMatchObject([{ creature: 2, by: 1, weapon: 'strike', damage: 30 }]);
    expect(scene.runUntil(() => scene.eventsOf('hit', 'hero').length > 0, seconds(15))).toBe(true);
    for (let blows = 0; blows < 8; blows++) strike(scene, 'bison', 30);
    expect(scene.get('bison').alive).toBe(true);
    strike(scene, 'bison', 31);
    expect(scene.eventsOf('death')).toMatchObject([{ creature: 2, cause: 'fight', by: 1 }]);
  });

  it('hostile people and guards attack one', async () => {
    for (const role of ['hostile', 'guard', 'tracker']) {
      const scene = await Scene.of({ creatures: [hero([5000, 5000]), { species: 'human', role, at: [5030, 5000] }] });
      expect(scene.run(seconds(8)).eventsOf('hit', 'hero').length, role).toBeGreaterThan(0);
    }
  });

  it('sees a sneaker in cover only while that moves', async () => {
    const cover = [{ kind: 'tall-grass', rect: [4900, 4900, 5100, 5100] }];
    const scene = await Scene.of({
      settings: STANDING,
      cover,
      creatures: [hero([5000, 4960], { sneak: true }), horse],
    });
    expect(scene.run(seconds(3)).story('horse')).toEqual(['stand']);
    walk(scene, [5006, 4960], 3);
    expect(scene.story('horse')).toContain('flee');
  });
});

describe('an avatar', () => {
  it('blocks a walker, and pushes aside one that it lands on without being moved itself', async () => {
    const ana = { name: 'ana', species: 'human', band: 'red', at: [4980, 5000] };
    const scene = await Scene.of({ creatures: [hero([5000, 5000]), ana] });
    scene.order({ do: 'goto', at: [5020, 5000] });
    scene.run(seconds(10));
    expect(Math.min(...scene.trace('ana').map((line) => apart(line, scene.get('hero'))))).toBeGreaterThan(1.95);
    const { x, z } = scene.get('ana');
    expect(x).toBeGreaterThan(5019);
    scene.step(seconds(1), [moveOf(scene, { id: 'hero', at: [x, z] })]);
    expect(apart(scene.get('hero'), { x, z })).toBeLessThan(0.01);
    expect(apart(scene.get('hero'), scene.get('ana'))).toBeGreaterThan(1.95);
  });

  it('can jump out of a fight, across the world', async () => {
    const cat = { name: 'cat', species: 'smilodon', hungry: true, at: [100, 110] };
    const scene = await Scene.of({ creatures: [hero([100, 100]), cat, { ...horse, at: [26_000, 26_000] }] });
    scene.runUntil(() => scene.eventsOf('hit').length > 0, seconds(5));
    scene.step(seconds(3), [moveOf(scene, { id: 'hero', at: [26_000, 25_950] })]);
    expect(scene.eventsOf('hit')).toHaveLength(1);
    expect([scene.get('cat').action, scene.get('horse').action]).toEqual([expect.not.stringMatching('hunt'), 'flee']);
  });

  it('lands exactly where it is put, at any distance and heading', async () => {
    const scene = await Scene.of({ creatures: [hero([5000, 5000], { count: 40 })] });
    const { creatures, terrain } = scene.world;
    const random = new Random(20);
    for (let round = 0; round < 30; round++) {
      const ids = Array.from({ length: 40 }, (_, index) => 40 - index).filter(() => random.below(3) > 0);
      const along = () => random.below(1 + random.below(2) * random.below(terrain.width));
      const moves = ids.map((id) => ({ id, x: along(), z: along(), heading: random.below(TURN) }));
      const input = packMoves(scene.world, moves);
      expect(JSON.stringify(input.packed)).toBe(`"${input.packed}"`);
      scene.step(1, [input]);
      const placeOf = (me) => ({
        id: creatures.id[me],
        x: creatures.x[me],
        z: creatures.z[me],
        heading: creatures.heading[me],
      });
      expect(ids.map((id) => placeOf(scene.row(id)))).toEqual(moves);
    }
  });

  it('faces the way that it went, unless it is told a heading', async () => {
    const scene = await Scene.of({ creatures: [hero([5000, 5000])] });
    scene.step(5, [moveOf(scene, { id: 'hero', at: [4990, 5000] })]);
    expect(scene.world.creatures.heading[0]).toBe(fromDegrees(270));
  });
});

it.each([
  ['horse', 'hero', 'not-avatar'],
  ['hero', 'nobody', 'unknown-target'],
  ['hero', 'meat', 'unknown-target'],
  ['hero', 'hero', 'self'],
])('a strike by %s at %s is rejected as %s, and changes nothing', async (by, target, code) => {
  const creatures = [hero([100, 100]), horse, { name: 'meat', species: 'bison', dead: true, at: [110, 100] }];
  const [scene, untouched] = [await Scene.of({ creatures }), await Scene.of({ creatures })];
  expect(strike(scene, target, 10, by)).toMatchObject({ status: 'rejected', code });
  expect(scene.hash).toBe(untouched.run(1).hash);
});

it('has a limit on avatars, in a scenario and in a running world', async () => {
  await expect(blueprintOf({ creatures: [hero([100, 100], { count: MAX_AVATARS + 1 })] })).rejects.toThrow(
    /creatures\[0\].*10001 avatars, and the most is 10000/,
  );
  const scene = await Scene.of({ wildlife: 0, ecology: { capacity: 20_000 }, creatures: [hero([100, 100])] });
  const group = { ...plainGroup(scene.world, 0, 5000 * FOOT, 5000 * FOOT), role: Role.Avatar, count: MAX_AVATARS };
  expect(scene.step(1, [{ type: 'spawn', group }]).verdicts).toMatchObject([{ code: 'too-many-avatars' }]);
});
