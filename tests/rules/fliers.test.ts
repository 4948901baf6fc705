import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { Watchdog } from '../../workers/queries/watchdog.ts';
import { FOOT } from '../../workers/sim/engine/math/units.ts';
import { groundAt } from '../../workers/sim/engine/terrain/height.ts';
import { hasOutsideData, OUTSIDE_DATA } from '../support/outside-data.ts';
import { apart, at, centreOf, Scene, seconds } from '../support/scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const play = (...creatures) => Scene.of({ creatures });

/** Feet a second at a sprint over radians a second. */
const TURNING_RADIUS = {
  pterosaur: 56 / (Math.PI / 2),
  teratorn: 52 / ((2 * Math.PI) / 3),
  crane: 44 / ((5 * Math.PI) / 6),
  swan: 44 / ((2 * Math.PI) / 3),
};

/** One flier for each bearing and distance, far apart, each heading north at its own `other`. Returns those that fail. */
async function trials(species, flier, other, hasDone, changes = {}) {
  const cases = [0.1, 0.5, 1, 1.5, 2].flatMap((radii) =>
    Array.from({ length: 16 }, (_, bearing) => ({ radii, bearing })),
  );
  const scene = await Scene.of({
    species: {
      target: { extends: 'hippidion', brain: 'stands-its-ground', damage: 0, hitPoints: 20, tolerates: [] },
      ...changes,
    },
    creatures: cases.flatMap(({ radii, bearing }, index) => {
      const [x, z] = [2000 + 2400 * (index % 10), 2000 + 2400 * Math.floor(index / 10)];
      const [distance, angle] = [radii * TURNING_RADIUS[species], (bearing * Math.PI) / 8];
      return [
        one(`flier${index}`, species, [x, z], { altitude: 30, ...flier }),
        one(`other${index}`, 'target', [x + distance * Math.sin(angle), z - distance * Math.cos(angle)], other),
      ];
    }),
  });
  scene.run(seconds(30));
  return cases
    .filter((_, index) => !hasDone(scene, index))
    .map(({ radii, bearing }) => `${radii} radii at ${bearing * 22.5}`)
    .join(', ');
}

const hasStruck = (scene, index) => scene.eventsOf('hit', `other${index}`).length > 0;
const hasLandedBy = (scene, index) =>
  scene
    .trace(`flier${index}`)
    .some((line) => line.y === 0 && line.action === 'eat' && apart(line, scene.trace(`other${index}`)[0]) <= 10);

describe.each(Object.keys(TURNING_RADIUS))('a %s, from 0.1 to 2 turning radii on 16 bearings,', (species) => {
  // Each flies as it is shipped, but is made to hunt.
  const hunter = { [species]: { brain: 'predator', diet: ['target'] } };

  it('strikes still prey within 30 s', async () => {
    expect(await trials(species, { hungry: true }, { still: true }, hasStruck, hunter)).toBe('');
  });

  it('strikes prey that turns toward it within 30 s', async () => {
    expect(await trials(species, { hungry: true }, {}, hasStruck, hunter)).toBe('');
  });

  it('lands by a carcass within 30 s', async () => {
    expect(await trials(species, { hungry: true }, { dead: true }, hasLandedBy, hunter)).toBe('');
  });
});

describe('a flier', () => {
  it('attacks in passes: it dives, strikes, climbs straight on until 50 ft off, and comes round', async () => {
    const scene = await play(
      one('sky', 'pterosaur', [1000, 1200], { altitude: 80, hungry: true }),
      one('bait', 'hippidion', [1000, 1000], { still: true }),
    );
    const hits = scene
      .run(seconds(30))
      .eventsOf('hit')
      .map(({ tick }) => tick);
    expect(hits.length).toBe(3);
    const trace = scene.trace('sky');
    expect(Math.min(...trace.slice(0, hits[0]).map(({ pitch }) => pitch))).toBeLessThan(-20);
    const between = trace.slice(hits[0], hits[1]);
    const away = between.slice(
      0,
      between.findIndex((line) => Math.hypot(apart(line, scene.get('bait')), line.y) > 50),
    );
    expect(new Set(away.map(({ heading }) => heading)).size).toBe(1);
    expect(Math.max(...between.map(({ y }) => y))).toBeGreaterThan(20);
    expect(trace[hits[0] - 1].y).toBeLessThan(8);
  });

  it('that is exhausted lands before it rests', async () => {
    const scene = (await play(one('sky', 'crane', [1000, 1000], { altitude: 60, fatigue: 1 }))).run(seconds(20));
    expect(scene.story('sky')).toEqual(['land', 'rest']);
    expect(scene.story('sky', 'rule')).toEqual(['exhausted']);
    for (const { y, fatigue, action } of scene.trace('sky')) if (y > 0) expect([fatigue, action]).toEqual([1, 'land']);
  });

  it('that keeps its distance takes off and climbs as it flees', async () => {
    const scene = (
      await play(one('me', 'crane', [1000, 1000]), one('it', 'smilodon', [1060, 1000], { still: true }))
    ).run(seconds(3));
    expect(scene.get('me')).toMatchObject({
      action: 'flee',
      y: expect.toSatisfy((y) => y > 20),
      x: expect.toSatisfy((x) => x < 940),
    });
  });

  it('that stands its ground flies at an intruder', async () => {
    const scene = await play(one('me', 'swan', [1000, 1000]), one('it', 'smilodon', [1045, 1000], { still: true }));
    expect(scene.run(seconds(20)).eventsOf('hit', 'it').length).toBeGreaterThan(2);
    expect(scene.story('me')).toEqual(['attack']);
  });

  it('on guard makes its passes without breaking off, and then keeps to its post', async () => {
    const scene = await play(
      one('me', 'teratorn', [1000, 1000], { role: 'guard' }),
      one('it', 'hippidion', [1040, 1000], { still: true }),
    );
    expect(scene.run(seconds(90)).get('it').alive).toBe(false);
    expect(scene.story('me').filter((action) => action === 'attack').length).toBe(1);
    expect(apart(scene.get('me'), at([1000, 1000]))).toBeLessThan(50);
  });

  it('has no cover in the air', async () => {
    const seen = async (altitude) => {
      const creatures = [
        one('me', 'bison', [1000, 1000], { still: true }),
        one('it', 'teratorn', [1200, 1000], { still: true, altitude }),
      ];
      return (
        (await Scene.of({ cover: [{ kind: 'tall-grass', rect: [1100, 900, 1300, 1100] }], creatures })).get('me')
          .target !== null
      );
    };
    expect([await seen(0), await seen(40)]).toEqual([false, true]);
  });

  it('climbs over a wall that it bumps into', async () => {
    const scene = await Scene.of({
      walls: [{ rect: [1010, 0, 1014, 3000], height: 30 }],
      creatures: [
        one('me', 'crane', [1000, 1000], { heading: 90 }),
        one('it', 'smilodon', [950, 1000], { still: true }),
      ],
    });
    expect(scene.run(seconds(8)).story('me')).toContain('recover');
    expect(scene.get('me').x).toBeGreaterThan(1020);
    expect(scene.trace('me').filter(({ x, y }) => x > 1010 && x < 1014 && y < 30)).toEqual([]);
  });

  it('migrates in a flock, over water, and turns back at the edge', async () => {
    const scene = await Scene.of({
      cover: [{ kind: 'water', rect: [0, 2000, 26_400, 3000] }],
      creatures: [one('flock', 'crane', [13_000, 4000], { count: 10 })],
    });
    const watchdog = new Watchdog(scene.world);
    let northmost = Infinity;
    for (let count = 0; count < seconds(900); count++) {
      const [leader, ...rest] = scene.run(1).group('flock');
      watchdog.observe();
      northmost = Math.min(northmost, leader.z);
      expect(apart(centreOf(rest), leader)).toBeLessThan(250);
    }
    expect([northmost < 400, scene.get('flock-1').z > 1500]).toEqual([true, true]);
    expect(watchdog.alarms).toEqual([]);
  });
});

describe('over mountains', () => {
  function expectAboveGround(scene) {
    const lines = [...scene.run(seconds(120)).world.idByName.keys()].flatMap((name) => scene.trace(name));
    const clearances = lines.map(({ x, y, z }) => y - groundAt(scene.world.terrain, x * FOOT, z * FOOT) / FOOT);
    expect(clearances.filter((feet) => feet < 0)).toEqual([]);
    expect(clearances.filter((feet) => feet > 30).length).toBeGreaterThan(lines.length / 10);
  }
  const flocks = (x, z) =>
    [0, 1, 2, 3].flatMap((n) => [
      one(`cranes${n}`, 'crane', [x + 1500 * n, z], { count: 4 }),
      one(`swans${n}`, 'swan', [x + 1500 * n, z + 900], { count: 3 }),
      one(`hunter${n}`, n % 2 ? 'pterosaur' : 'teratorn', [x + 1500 * n, z + 200], { hungry: true, altitude: 60 }),
    ]);

  it('no flier goes under sheer made-up ridges', async () => {
    expectAboveGround(
      await Scene.onGround((_, z) => 6 * Math.abs((z % 600) - 300), { creatures: flocks(9000, 12_000) }),
    );
  });

  it.skipIf(!hasOutsideData('terrain'))('no flier goes under Mont Blanc', async () => {
    const terrain = {
      file: join(OUTSIDE_DATA, 'terrain', 'mont_blanc_16bit.png'),
      cell: '92.7357m',
      range: '454m..4810m',
      cover: 'open',
    };
    expectAboveGround(await Scene.of({ terrain, creatures: flocks(96_000, 100_000) }));
  });
});
