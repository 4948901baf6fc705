import { describe, expect, it } from 'vitest';
import { apart, at, Scene, seconds } from '../support/scene.ts';
import { endings, sceneNamed, watch } from '../support/watched-scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const ana = (place, more = {}) => one('ana', 'human', place, { band: 'red', ...more });

const island = (x, z) => [
  { kind: 'water', rect: [x - 60, z - 60, x + 60, z + 60] },
  { kind: 'open', rect: [x - 15, z - 15, x + 15, z + 15] },
];

describe('an ordered attack', () => {
  it('on one that cannot be reached fails as unreachable', async () => {
    const scene = await sceneNamed('attack-unreachable');
    expect([watch(scene, 1200), endings(scene, 'ana')]).toMatchObject([[], [{ code: 'unreachable' }]]);
  });

  it('goes on from the shore if a spear reaches from there', async () => {
    const scene = await Scene.of({
      cover: [{ kind: 'water', rect: [1070, 970, 1130, 1030] }, island(1100, 1000)[1]],
      creatures: [ana([950, 1000]), one('it', 'hippidion', [1100, 1000], { still: true })],
    });
    scene.order({ do: 'attack' });
    expect(endings(scene.run(seconds(20)), 'ana')).toMatchObject([{ code: 'killed' }]);
  });

  it.each([false, true])('on a horse that runs ends within a minute (repeated: %s)', async (isRepeated) => {
    const scene = await Scene.of({ creatures: [ana([1000, 5000]), one('it', 'hippidion', [1220, 5000])] });
    scene.order({ do: 'attack', target: 'it' });
    while (scene.world.tick < seconds(60) && endings(scene, 'ana').length === 0) {
      if (isRepeated) scene.order({ do: 'attack', target: 'it' });
      else scene.run(1);
    }
    expect(endings(scene, 'ana')).toMatchObject([{ status: 'failed', code: 'outrun' }]);
  });

  it('with a club on one that hangs in the air fails as out of reach', async () => {
    const bird = one('it', 'crane', [1050, 1000], { still: true, altitude: 40 });
    const scene = await Scene.of({ creatures: [ana([1000, 1000], { weapons: ['club'] }), bird] });
    scene.order({ do: 'attack' });
    expect(endings(scene.run(seconds(35)), 'ana')).toMatchObject([{ code: 'out-of-reach' }]);
  });
});

describe('one with no order', () => {
  it.each(['hostile', 'tracker'])('picks another target (%s)', async (role) => {
    const scene = await Scene.of({
      cover: island(1100, 1000),
      creatures: [
        one('me', 'human', [1020, 1000], { role, weapons: ['club'] }),
        ana([1100, 1000], { still: true }),
        one('bo', 'human', [900, 1000], { band: 'red', still: true }),
      ],
    });
    expect([watch(scene, seconds(30)), scene.get('bo').alive]).toEqual([[], false]);
  });

  it('leaves a carcass on an island for one in the open', async () => {
    const scene = await sceneNamed('food-unreachable');
    expect([watch(scene, 1500), scene.story('hunter', 'rule')]).toEqual([[], ['carcass', 'graze']]);
    expect(Math.min(...scene.story('hunter', 'x'))).toBeLessThan(860);
  });

  it.each([
    ['dire-wolf', { dead: true }, 800],
    ['smilodon', { still: true }, 800],
    ['dire-wolf', { still: true }, 200],
  ])('gets past two lures to a meal: %s, %o, at %i', async (species, state, x) => {
    const scene = await Scene.of({
      cover: [...island(1100, 1000), ...island(1000, 1130)],
      creatures: [
        one('me', species, [1000, 1000], { hungry: true }),
        one('lure', 'hippidion', [1100, 1000], { ...state, count: 3, spread: 8 }),
        one('other', 'hippidion', [1000, 1130], state),
        one('meal', 'hippidion', [x, 1000], state),
      ],
    });
    const isEating = () => scene.get('me').action === 'eat' && apart(scene.get('me'), at([x, 1000])) < 10;
    expect([watch(scene, seconds(150), isEating), isEating()]).toEqual([[], true]);
  });
});

describe('a wild animal', () => {
  it('comes round a pond at a thrower, and has a route only meanwhile', async () => {
    const scene = await sceneNamed('safe-spot');
    const hasRoute = () => scene.world.creatures.route[scene.row('beast')] >= 0;
    expect([hasRoute(), scene.run(20) && hasRoute()]).toEqual([false, true]);
    expect(scene.run(100).eventsOf('hit', 'ana').length).toBeGreaterThan(0);
    expect(scene.run(seconds(5)) && hasRoute()).toBe(false);
  });

  it.each([
    ['an island', { cover: [{ kind: 'water', rect: [975, 975, 1025, 1025] }, island(1000, 1000)[1]] }],
    [
      'a plot with a low wall round it',
      {
        walls: [
          [990, 990, 1010, 991],
          [990, 1009, 1010, 1010],
          [990, 990, 991, 1010],
          [1009, 990, 1010, 1010],
        ].map((rect) => ({ rect, height: 2.5 })),
      },
    ],
  ])('leaves a thrower on %s, and lives', async (_, land) => {
    const scene = await Scene.of({ ...land, creatures: [ana([1000, 1000]), one('it', 'bison', [1045, 1000])] });
    scene.order({ do: 'attack', target: 'it' });
    expect([watch(scene, seconds(120)), scene.get('it').health > 0.5]).toEqual([[], true]);
    expect(scene.eventsOf('hit', 'it').length).toBeGreaterThan(0);
  });

  it('goes round a pond to its herd', async () => {
    const scene = await Scene.of({
      settings: { migrateChance: 0 },
      cover: [
        { kind: 'water', rect: [1100, 850, 1140, 1150] },
        { kind: 'water', rect: [1100, 850, 1260, 880] },
        { kind: 'water', rect: [1100, 1120, 1260, 1150] },
      ],
      creatures: [one('cow', 'bison', [1000, 1000], { count: 2, spread: 10 })],
    });
    scene.moveTo('cow-2', [1180, 1000]).run(seconds(200));
    expect(apart(scene.get('cow-1'), scene.get('cow-2'))).toBeLessThan(110);
  });
});

it('has a watchdog that notices one who waits without getting nearer', async () => {
  const scene = await Scene.of({
    settings: { giveUpTime: 3600 },
    creatures: [
      ana([1000, 1000], { weapons: ['club'] }),
      one('it', 'crane', [1050, 1000], { still: true, altitude: 40 }),
    ],
  });
  scene.order({ do: 'attack' });
  expect(watch(scene, seconds(70))).toMatchObject([{ kind: 'no-headway', name: 'ana' }]);
});
