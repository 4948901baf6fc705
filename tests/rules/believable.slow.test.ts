import { describe, expect, it } from 'vitest';
import { propsIn } from '../../workers/sim/index.ts';
import { apart, at, Scene, seconds } from '../support/scene.ts';
import { endings, living, sceneNamed, watch } from '../support/watched-scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const ana = (place, more = {}) => one('ana', 'human', place, { band: 'red', ...more });

const SEEDS = [1, 2, 3, 4, 5, 6];
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const doing = (scene, species, action) => living(scene, species).filter((creature) => creature.action === action);

/** The length of a crowd over its width. */
function aspectOf(points) {
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [x, z] = [mean((point) => point.x), mean((point) => point.z)];
  const [xx, zz] = [mean((point) => (point.x - x) ** 2), mean((point) => (point.z - z) ** 2)];
  const half = Math.hypot(
    (xx - zz) / 2,
    mean((point) => (point.x - x) * (point.z - z)),
  );
  return Math.sqrt(((xx + zz) / 2 + half) / ((xx + zz) / 2 - half));
}

/** In degrees, as seen from the prey. */
function spanOf(pack, prey) {
  const bearings = pack.map(({ x, z }) => (Math.atan2(z - prey.z, x - prey.x) * 180) / Math.PI);
  const turns = bearings.map((bearing) => ((bearing - bearings[0] + 540) % 360) - 180);
  return Math.max(...turns) - Math.min(...turns);
}

async function hunts(name) {
  const seen = { aspects: [], spans: [], fleeing: [] };
  for (const seed of SEEDS) {
    const scene = await sceneNamed(name, seed);
    while (scene.world.tick < 1000) {
      const bites = scene.step(5).events.filter(({ kind, creature }) => kind === 'hit' && creature <= 25);
      const [herd, pack] = [doing(scene, 'hippidion', 'flee'), doing(scene, 'dire-wolf', 'hunt')];
      if (herd.length >= 5) seen.aspects.push(aspectOf(herd));
      if (pack.length >= 3) seen.spans.push(spanOf(pack, scene.get(pack[0].target)));
      for (const bite of bites)
        for (const horse of living(scene, 'hippidion'))
          if (apart(horse, bite) < 150) seen.fleeing.push(horse.action === 'flee');
    }
  }
  return seen;
}

async function deathsIn(name, ticks) {
  const deaths = [];
  for (const seed of SEEDS) deaths.push(...(await sceneNamed(name, seed)).run(ticks).eventsOf('death'));
  return deaths;
}

describe('a hunt', () => {
  it('keeps the herd in a body, and fans the pack out', async () => {
    const { aspects, spans } = await hunts('herd-in-flight');
    expect(median(aspects)).toBeLessThan(3);
    expect(median(spans)).toBeGreaterThan(45);
  });

  it('does not string the herd out along a shore', async () => {
    expect(median((await hunts('herd-at-shore')).aspects)).toBeLessThan(5);
  });

  it.each([
    ['herd-at-shore', 1],
    ['herd-at-shore', 2],
    ['herd-at-shore', 5],
    ['wolves-and-bison', 1],
  ])('leaves nobody bumping or waiting on and on: %s, seed %i', async (name, seed) => {
    expect(watch(await sceneNamed(name, seed), 1300)).toEqual([]);
  });

  it('in woods sets off those who cannot see it', async () => {
    const { fleeing } = await hunts('kill-in-cover');
    expect(fleeing.filter(Boolean).length / fleeing.length).toBeGreaterThan(0.8);
  });

  it('in the open fails more often than not', async () => {
    let kills = 0;
    for (let seed = 1; seed <= 30; seed++) {
      const scene = await sceneNamed('herd-in-flight', seed);
      const isHunting = () => doing(scene, 'dire-wolf', 'hunt').length > 0;
      scene.runUntil(isHunting, seconds(60));
      while (isHunting() && scene.eventsOf('death').length === 0) scene.run(15);
      kills += Math.sign(scene.eventsOf('death').length);
    }
    expect(kills / 30).toBeGreaterThanOrEqual(0.2);
    expect(kills / 30).toBeLessThanOrEqual(0.45);
  });

  it('ends in a kill at the opening of the default world', async () => {
    const scene = await Scene.shipped('steppe', { wildlife: 0 });
    expect(scene.runUntil(() => scene.eventsOf('death').length > 0, seconds(60))).toBe(true);
    expect(scene.eventsOf('death')[0]).toMatchObject({ species: 'hippidion', cause: 'predation' });
  });

  it('is after the hurt before the closest', async () => {
    const scene = await Scene.of({
      creatures: [
        one('wolf', 'dire-wolf', [1000, 1000], { hungry: true }),
        one('sound', 'hippidion', [1100, 1000]),
        one('hurt', 'hippidion', [1000, 1250], { health: 0.7 }),
      ],
    });
    expect(scene.get('wolf').target).toBe(scene.get('hurt').id);
  });

  it('takes a lone man', async () => {
    const scene = (await sceneNamed('hungry-cats')).run(seconds(20));
    expect(scene.eventsOf('death', 'ana')).toMatchObject([{ cause: 'predation' }]);
  });
});

describe('those that stand their ground', () => {
  it('kill few of the wolves that hunt them', async () => {
    const deaths = await deathsIn('wolves-and-bison', 3000);
    expect(deaths.filter(({ species }) => species === 'dire-wolf').length / 30).toBeLessThanOrEqual(0.05);
  });

  it.each(SEEDS)('drive a wolf off, and let it live (seed %i)', async (seed) => {
    const scene = (await sceneNamed('swans-and-wolf', seed)).run(seconds(90));
    const [wolf] = living(scene, 'dire-wolf');
    expect([wolf.health < 1, apart(wolf, at([5000, 5000])) > 60]).toEqual([true, true]);
  });
});

describe('a predator', () => {
  it('passes over a carcass of its own kind', async () => {
    const scene = (await sceneNamed('cannibal')).run(seconds(25));
    expect(doing(scene, 'dire-wolf', 'eat').map((wolf) => apart(wolf, at([5120, 5000])) < 11)).toEqual(
      Array(4).fill(true),
    );
  });

  it('eats one when it is starving', async () => {
    const scene = await Scene.of({
      ecology: true,
      species: { 'dire-wolf': { starvesAfter: '20s' } },
      creatures: [
        one('me', 'dire-wolf', [5000, 5000], { hungry: true }),
        one('it', 'dire-wolf', [5040, 5000], { dead: true }),
      ],
    });
    const first = scene
      .run(seconds(13))
      .trace('me')
      .find(({ action }) => action === 'eat');
    expect(first.tick / 15).toBeCloseTo(10, -0.5);
  });
});

it('keeps a calf by its parent', async () => {
  const scene = await sceneNamed('calf');
  const distances = [];
  while (scene.world.tick < seconds(600))
    for (const { creature, by } of scene.run(150).eventsOf('birth'))
      distances.push(apart(scene.get(creature), scene.get(by)));
  expect(distances.length).toBeGreaterThan(100);
  expect(median(distances)).toBeLessThan(20);
});

describe('villagers', () => {
  const village = (count = 6) => one('folk', 'human', [5000, 5000], { role: 'neutral', home: [5000, 5000], count });

  it('lose fewer than those who raid them', async () => {
    const deaths = await deathsIn('village-raid', 1200);
    expect(deaths.filter(({ creature }) => creature <= 6).length).toBeLessThan(deaths.length / 2);
  });

  it('go out to gather and come home, day after day', async () => {
    const scene = await Scene.of({ creatures: [village()] });
    const distances = () => scene.group('folk').map((one) => apart(one, at([5000, 5000])));
    for (let day = 0; day < 2; day++) {
      expect([watch(scene, seconds(280)), median(distances()) > 200, Math.min(...distances()) < 50]).toEqual([
        [],
        true,
        true,
      ]);
      expect([watch(scene, seconds(140)), Math.max(...distances()) < 50]).toEqual([[], true]);
    }
    const actions = scene.group('folk').flatMap(({ name }) => scene.trace(name).map(({ action }) => action));
    expect(actions.filter((action) => action === 'stand').length / actions.length).toBeLessThan(0.5);
  });

  it('leave a shelter that falls down once the last is dead', async () => {
    const scene = await Scene.of({ settings: { shelterLife: 30 }, creatures: [village(2)] });
    const sheltersAfter = (time) => scene.run(seconds(time)).world.totals.shelters[0];
    scene.kill('folk-1');
    expect([sheltersAfter(60), scene.kill('folk-2') && sheltersAfter(20), sheltersAfter(30)]).toEqual([1, 1, 0]);
  });
});

describe('the pet of one who is in no band', () => {
  const pair = (role) => [
    one('vi', 'human', [5000, 5000], { role }),
    one('pet', 'dire-wolf', [5010, 5000], { role: 'pet', owner: 'vi' }),
  ];

  it('follows its owner', async () => {
    const scene = (await sceneNamed('villager-with-pet')).run(seconds(240));
    expect([apart(scene.get('vi'), at([5000, 5000])) > 100, apart(scene.get('vi'), scene.get(2)) < 25]).toEqual([
      true,
      true,
    ]);
  });

  it.each([
    ['neutral', { role: 'hostile' }],
    ['hostile', { band: 'red' }],
  ])('defends a %s owner', async (role, enemy) => {
    const scene = await Scene.of({
      creatures: [...pair(role), one('foe', 'human', [4985, 5000], { ...enemy, weapons: ['club'] })],
    });
    expect(
      scene
        .run(seconds(10))
        .eventsOf('hit', 'foe')
        .map(({ by }) => by),
    ).toContain(2);
    expect(scene.eventsOf('hit').filter(({ creature, by }) => creature + by === 3)).toEqual([]);
  });

  it('joins a band with its owner and leaves with it, and goes wild when that dies', async () => {
    const scene = await Scene.of({ settings: { hireTime: 10 }, creatures: [...pair('neutral'), ana([4990, 5000])] });
    scene.order({ do: 'act', activity: 'hire' });
    expect(scene.run(seconds(25)).story('pet', 'band')).toEqual([null, 'red', null]);
    expect(scene.kill('vi').run(3).get('pet').role).toBe('wild');
  });
});

it.each(['swan', 'pterosaur'])('flies a %s round trees, and never lands in one', async (kind) => {
  const scene = await Scene.of({
    species: { low: { extends: kind, altitude: 12 } },
    cover: [{ kind: 'jungle', rect: [800, 800, 1700, 1300] }],
    creatures: [ana([1000, 1000]), one('bird', 'low', [1000, 1010], { role: 'pet', owner: 'ana' })],
  });
  const trees = propsIn(scene.world.terrain, { x0: 800 * 256, z0: 800 * 256, x1: 1700 * 256, z1: 1300 * 256 }).map(
    ({ x, z, radius }) => ({ x: x / 256, z: z / 256, radius: radius / 256 }),
  );
  for (const { x, z } of trees
    .filter((tree) => apart(tree, at([1000, 1000])) < 250)
    .filter((_, index) => index % 20 === 7)) {
    scene.order({ to: ['bird'], do: 'goto', at: [x, z] });
    expect([
      watch(scene, seconds(45)),
      endings(scene, 'bird').at(-1).code,
      apart(scene.get('bird'), { x, z }) < 10,
    ]).toEqual([[], 'arrived', true]);
  }
  expect(scene.trace('bird').filter((line) => trees.some((tree) => apart(line, tree) < tree.radius + 1))).toEqual([]);
});
