import { describe, expect, it } from 'vitest';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { Flag } from '../../workers/sim/rules/state/tables/codes.ts';
import { apart, Scene, seconds } from '../support/scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const foe = (place, more = {}) => one('foe', 'human', place, { role: 'hostile', heading: 90, ...more });
const dummy = (place, more = {}) => one('man', 'human', place, { role: 'member', band: 'red', still: true, ...more });
const TOUGH = { human: { hitPoints: 10_000 } };
const TRUE_AIM = { throwError: 0 };

/** Puts a spear in the air just short of `name`, as if `thrower` had thrown it. */
function shoot(scene, thrower, name) {
  const { missiles, totals, creatures } = scene.world;
  const [missile, victim] = [totals.missiles[0]++, scene.row(name)];
  const fields = {
    shooter: scene.row(thrower),
    weapon: 2,
    damage: 100,
    thrownAt: scene.world.tick,
    x: creatures.x[victim],
    z: creatures.z[victim],
    y: creatures.lift[victim] + 2 * FOOT,
    speedX: 1,
  };
  for (const [column, value] of Object.entries(fields)) missiles[column][missile] = value;
  return scene.run(1);
}

describe('a spear', () => {
  it('flies along an arc at 60 ft/s', async () => {
    const scene = await Scene.of({ settings: TRUE_AIM, creatures: [foe([1000, 1000]), dummy([1056, 1000])] });
    scene.runUntil(() => scene.world.totals.missiles[0] > 0, 20);
    const heights = [];
    while (scene.eventsOf('hit').length === 0 && heights.length < 30)
      heights.push(scene.run(1).world.missiles.y[0] / FOOT);
    expect(heights.length).toBe(14);
    expect(Math.max(...heights)).toBeGreaterThan(7);
    expect(scene.eventsOf('hit')).toMatchObject([{ weapon: 'spear', damage: 35 }]);
  });

  it('misses more often from farther off', async () => {
    const hits = async (feet) =>
      (await Scene.of({ species: TOUGH, creatures: [foe([1000, 1000]), dummy([1000 + feet, 1000])] }))
        .run(seconds(100))
        .eventsOf('hit').length;
    const [near, far] = [await hits(15), await hits(58)];
    expect([near > 95, far > 30, far < 75]).toEqual([true, true, true]);
  });

  it('stops at a body in the way, and does a friend no harm', async () => {
    const between = async (other) =>
      (await Scene.of({ settings: TRUE_AIM, creatures: [foe([1000, 1000]), other, dummy([1020, 1000])] })).run(40);
    const shielded = await between(one('it', 'mammoth', [1010, 1000], { still: true }));
    expect([shielded.get('man').health, shielded.get('it').health < 1]).toEqual([1, true]);
    const friends = await Scene.of({ creatures: [foe([1000, 1000]), foe([1010, 1000], { name: 'it' })] });
    expect([shoot(friends, 'foe', 'it').eventsOf('hit'), friends.world.totals.missiles[0]]).toEqual([[], 0]);
    const round = await between(foe([1010, 1000.5], { name: 'it', still: true }));
    expect([round.story('foe')[0], round.get('man').health < 1]).toEqual(['sidestep', true]);
  });

  it('stops at a wall that rises in its path', async () => {
    const scene = await Scene.of({
      walls: [{ rect: [1030, 1003, 1032, 1100] }],
      settings: TRUE_AIM,
      creatures: [foe([1000, 1000]), dummy([1056, 1000]), dummy([1040, 1020], { name: 'behind' })],
    });
    scene.runUntil(() => scene.world.totals.missiles[0] > 0, 20);
    const { missiles } = scene.world;
    missiles.speedZ[0] = Math.round((missiles.speedX[0] * 19) / 40);
    expect(scene.run(13).eventsOf('hit')).toEqual([]);
    expect(scene.world.totals.missiles[0]).toBe(0);
  });
});

describe('an armed person', () => {
  const weaponAt = async (feet, weapons) =>
    (await Scene.of({ settings: TRUE_AIM, creatures: [foe([1000, 1000], { weapons }), dummy([1000 + feet, 1000])] }))
      .run(seconds(6))
      .eventsOf('hit')[0];

  it('picks its best weapon for the range', async () => {
    expect(await weaponAt(40, ['club', 'rock', 'spear'])).toMatchObject({ weapon: 'spear' });
    expect(await weaponAt(40, ['club', 'rock'])).toMatchObject({ weapon: 'rock', damage: 12 });
    expect(await weaponAt(8, ['club', 'spear'])).toMatchObject({ weapon: 'club', damage: 15 });
    expect(await weaponAt(40, [])).toMatchObject({ weapon: 'body', damage: 4.95 });
  });

  it('closes to missile range and holds there', async () => {
    const scene = (await Scene.of({ species: TOUGH, creatures: [foe([1000, 1000]), dummy([1200, 1000])] })).run(
      seconds(20),
    );
    expect(apart(scene.get('foe'), scene.get('man'))).toBeCloseTo(50.5, -0.5);
  });

  it('with only a missile backs off between throws when crowded', async () => {
    const scene = (
      await Scene.of({ species: TOUGH, creatures: [foe([1000, 1000], { weapons: ['spear'] }), dummy([1008, 1000])] })
    ).run(seconds(10));
    expect(apart(scene.get('foe'), scene.get('man'))).toBeGreaterThanOrEqual(24);
    expect(scene.eventsOf('hit').length).toBeGreaterThan(4);
  });

  it('sidesteps at a corner when its eyes are clear and its weapon is not', async () => {
    const scene = await Scene.of({
      species: TOUGH,
      settings: TRUE_AIM,
      walls: [{ rect: [1004, 1000.4, 1010, 1030] }],
      creatures: [foe([1000, 1000], { role: 'tracker' }), dummy([1050, 1000])],
    });
    expect(scene.run(seconds(4)).story('foe')).toEqual(['sidestep', 'attack']);
    expect(scene.get('foe').z).toBeLessThan(999.5);
    expect(scene.eventsOf('hit').length).toBeGreaterThan(0);
  });
});

describe('under fire', () => {
  const sniped = async (victim, walls = []) =>
    shoot(
      await Scene.of({ walls, creatures: [dummy([1000, 1000]), { ...victim, name: 'it', at: [1250, 1000] }] }),
      'man',
      'it',
    );

  it('one that stands its ground charges the shooter, for as long as it takes', async () => {
    const scene = (await sniped({ species: 'bison' })).run(seconds(16));
    expect(scene.story('it', 'rule')).toEqual(['under-fire']);
    expect(scene.eventsOf('hit', 'man').length).toBeGreaterThan(0);
  });

  it('one that keeps its distance, or is half dead, runs for 5 s', async () => {
    for (const victim of [{ species: 'hippidion' }, { species: 'bison', health: 0.4 }]) {
      const fleeing = (await sniped(victim))
        .run(seconds(8))
        .trace('it')
        .filter(({ rule }) => rule === 'under-fire');
      expect([new Set(fleeing.map(({ action }) => action)), fleeing.length]).toEqual([
        new Set(['flee']),
        seconds(5) + 1,
      ]);
    }
  });

  it('one that cannot see the shooter runs along one heading', async () => {
    const scene = (await sniped({ species: 'bison' }, [{ rect: [1020, 0, 1024, 3000] }])).run(seconds(5));
    expect(scene.story('it')).toEqual(['flee']);
    expect(
      new Set(
        scene
          .trace('it')
          .slice(30)
          .map(({ heading }) => heading),
      ).size,
    ).toBe(1);
  });

  it('comes after recovering, and before being half dead', async () => {
    const scene = await sniped({ species: 'smilodon', health: 0.4 });
    scene.world.creatures.flags[scene.row('it')] |= Flag.Recovering;
    scene.world.creatures.recoverLeft[scene.row('it')] = 15;
    expect(scene.run(seconds(7)).story('it', 'rule').slice(0, 4)).toEqual([
      'under-fire',
      'recovering',
      'under-fire',
      'half-dead',
    ]);
  });
});

describe('the resuming story', () => {
  it('has a follower shot, charge, bump, recover, finish the fight, and follow again', async () => {
    const scene = (await Scene.shipped('resuming')).run(seconds(40));
    expect(scene.story('bo')).toEqual(['follow', 'attack', 'recover', 'attack', 'follow']);
    expect(scene.story('bo', 'rule')).toEqual(['order', 'under-fire', 'recovering', 'under-fire', 'order']);
    expect(scene.eventsOf('death', 'sentry')).toMatchObject([{ by: scene.get('bo').id }]);
    expect(scene.statuses('bo')).toEqual(['accepted', 'suspended', 'resumed']);
  });
});
