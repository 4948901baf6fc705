import { expect, it } from 'vitest';
import { Random } from '../../workers/sim/index.ts';
import { Scene, seconds } from '../support/scene.ts';
import { endings, watch } from '../support/watched-scene.ts';

/** Each lies round (1000, 1000), which is left free for one who is put inside. */
const OBSTACLES = {
  pond(between) {
    const [west, north, south] = [between(10, 40), between(10, 80), between(10, 80)];
    return { cover: [{ kind: 'water', rect: [990 - west, 1000 - north, 990, 1000 + south] }] };
  },
  island(between) {
    const [shore, land] = [between(25, 70), between(10, 18)];
    const square = (kind, half) => ({ kind, rect: [1000 - half, 1000 - half, 1000 + half, 1000 + half] });
    return { cover: [square('water', shore), square('open', land)] };
  },
  pen(between) {
    const [half, gate, height] = [between(15, 50), [0, 3, 5, 14][between(0, 3)], [2.5, 12][between(0, 1)]];
    const [low, high] = [1000 - half, 1000 + half];
    const rects = [
      [low - 2, low - 2, high + 2, low],
      [low - 2, high, high + 2, high + 2],
      [low - 2, low, low, high],
      [high, low + gate, high + 2, high],
    ];
    return { walls: rects.map((rect) => ({ rect, height })) };
  },
  passage(between, width) {
    const [half, length] = [Math.max(width, between(3, 16)) / 2, between(10, 60)];
    const rects = [
      [1000 - length, 940, 1010, 1000 - half],
      [1000 - length, 1000 + half, 1010, 1060],
      [1010, 940, 1014, 1060],
    ];
    return { walls: rects.slice(0, between(2, 3)).map((rect) => ({ rect })) };
  },
  stairs(between) {
    const [side, steps, half] = [between(4, 10), between(1, 5), between(10, 25)];
    const walls = [{ rect: [1000 - half, 1000 - half, 1000 + half, 1000 + half], height: 2 * steps + 2 }];
    let [x, z] = [1000 - half, 1000 - half];
    for (let step = steps; step > 0; step--) {
      if (step === steps || between(0, 1) === 0) x -= side;
      else z += side;
      walls.push({ rect: [x, z, x + side, z + side], height: 2 * step });
    }
    return { walls };
  },
};

/** A passage must hold whoever is put down in it. */
const WIDTHS = { mammoth: 13, bison: 7, hippidion: 6, smilodon: 5, 'dire-wolf': 4 };

const animal = (species, more = {}) => ({ species, ...more });
const person = (role, more = {}) => ({ species: 'human', role, ...more });
const act = (activity) => ({ do: 'act', activity, target: 'it' });
const ATTACKS = ['attack', 'stealth-attack'].map((verb) => ({ do: verb, target: 'it' }));

/** Whom she meets, and the orders about it that can end. `goto` is added to each. */
const OTHERS = [
  ...['hippidion', 'bison', 'mammoth', 'swan'].map((species) => [animal(species), [...ATTACKS, act('subdue')]]),
  ...['dire-wolf', 'smilodon', 'teratorn'].map((species) => [animal(species, { hungry: true }), ATTACKS]),
  ...['hostile', 'tracker', 'guard'].map((role) => [person(role, { weapons: ['club'] }), ATTACKS]),
  [animal('bison', { still: true }), ATTACKS],
  [animal('bison', { dead: true }), [act('butcher')]],
  [animal('dire-wolf', { role: 'subdued' }), [act('capture')]],
  [animal('hippidion', { role: 'captured' }), [act('feed')]],
  [animal('dire-wolf', { role: 'pet', owner: 'ana' }), []],
  [person('neutral'), [act('talk'), act('hire')]],
  [person('member', { band: 'blue' }), []],
];

const [first, last] = (process.env.ORDER_SEEDS ?? '1..150').split('..').map(Number);

it(`ends every order within 3 minutes, with no alarm, for seeds ${first} to ${last}`, async () => {
  const faults = [];
  const codes = new Set();
  for (let seed = first; seed <= last; seed++) {
    const random = new Random(seed);
    const between = (low, high) => random.between(low, high);
    const pick = (list) => list[random.below(list.length)];
    const obstacle = pick(Object.keys(OBSTACLES));
    const places = [
      [1000, 1000],
      [between(860, 900), between(920, 1080)],
    ];
    if (between(0, 2) === 0) places.reverse();
    const [other, orders] = pick(OTHERS);
    const order = pick([...orders, ...orders, { do: 'goto', at: places[0] }]);
    const weapons = pick([['club'], ['club', 'spear'], ['rock']]);
    const scene = await Scene.of({
      seed,
      ...OBSTACLES[obstacle](between, WIDTHS[other.species] ?? 0),
      creatures: [
        { name: 'ana', ...person('member', { band: 'red', weapons }), at: places[1] },
        { name: 'it', ...other, at: places[0] },
      ],
    });
    expect(scene.order({ ...order, to: ['ana'], seesAll: true }).status).toBe('accepted');
    const endedAt = () => endings(scene, 'ana')[0]?.tick ?? Infinity;
    const alarms = watch(scene, seconds(200), () => scene.world.tick > endedAt() + seconds(20));
    codes.add(endings(scene, 'ana')[0]?.code);
    if (alarms.length > 0 || endedAt() > seconds(180))
      faults.push(JSON.stringify({ seed, obstacle, other, order, weapons, endedAt: endedAt(), alarms }));
  }
  expect(faults.join('\n')).toBe('');
  expect([...codes]).toEqual(expect.arrayContaining(['arrived', 'killed', 'finished', 'unreachable', 'outrun']));
});
