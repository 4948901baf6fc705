import { describe, expect, it } from 'vitest';
import { stateOfBand } from '../../../workers/queries/standing-orders.ts';
import { FOOT } from '../../../workers/sim/engine/math/units.ts';
import { whereRayLands } from '../../../workers/sim/engine/terrain/ray.ts';
import { apart, at, Scene, seconds, speedOf } from '../../support/scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const member = (name, place, more = {}) => one(name, 'human', place, { role: 'member', band: 'red', ...more });
const bait = (name, place, more = {}) => one(name, 'hippidion', place, { still: true, ...more });
const lastOf = (scene, name) => scene.eventsOf('order', name).at(-1);

describe.each([
  ['a person', member('it', [1010, 1000], { heading: 90 })],
  ['a pet', one('it', 'dire-wolf', [1010, 1000], { role: 'pet', owner: 'ana', heading: 90 })],
  ['a flying pet', one('it', 'teratorn', [1010, 1000], { role: 'pet', owner: 'ana', heading: 90 })],
])('%s', (kind, it0) => {
  const isPerson = kind === 'a person';
  /** `give` orders the one under test. */
  async function band(...others) {
    const scene = await Scene.of({ creatures: [member('ana', [1000, 1000]), it0, ...others] });
    const give = (order) => scene.order({ to: ['it'], ...order });
    return { scene, give };
  }

  it('on goto goes to the point and holds there, beyond its ordinary leash', async () => {
    const { scene, give } = await band();
    give({ do: 'goto', at: [1200, 1050] });
    expect(scene.run(seconds(40)).statuses('it')).toEqual(['accepted', 'done']);
    expect(scene.get('it')).toMatchObject({ action: 'stand', y: 0 });
    expect(apart(scene.get('it'), at([1200, 1050]))).toBeLessThan(2);
  });

  it('on wait stays while the lead walks off', async () => {
    const { scene, give } = await band();
    give({ do: 'wait' });
    scene.order({ to: ['ana'], do: 'goto', at: [1000, 1250] });
    expect(apart(scene.run(seconds(30)).get('it'), at([1010, 1000]))).toBe(0);
  });

  it('on follow keeps with the one named', async () => {
    const { scene, give } = await band(member('bo', [1000, 1030]));
    give({ do: 'follow', target: 'bo' });
    scene.order({ to: ['bo'], do: 'goto', at: [1000, 1280] });
    expect(apart(scene.run(seconds(35)).get('it'), scene.get('bo'))).toBeLessThan(12);
    expect(scene.story('it')).toEqual(kind === 'a flying pet' ? ['follow', 'land', 'follow'] : ['follow']);
  });

  it('on attack leaves stealth, kills the closest, and is done', async () => {
    const { scene, give } = await band(bait('near', [1150, 1000]), bait('far', [1000, 1250]));
    give({ do: 'stealth' });
    give({ do: 'attack' });
    expect(scene.get('it').sneak).toBe('off');
    expect([scene.run(seconds(45)).get('near').alive, scene.get('far').health]).toEqual([false, 1]);
    expect(lastOf(scene, 'it')).toMatchObject({ status: 'done', code: 'killed' });
  });

  it.each([{ target: 'far' }, { at: [1010, 1240] }, { ray: { from: [1000, 100, 1150], direction: [0, -1, 1] } }])(
    'attacks what %j designates',
    async (how) => {
      const { scene, give } = await band(bait('near', [1150, 1000]), bait('far', [1000, 1250]));
      give({ do: 'designate', ...how });
      give({ do: 'attack' });
      expect([scene.run(seconds(50)).get('far').alive, scene.get('near').health]).toEqual([false, 1]);
    },
  );

  it('on stealth-attack sneaks up and strikes by surprise', async () => {
    const { scene, give } = await band(one('prey', 'bison', [1090, 1000], { heading: 90, fatigue: 1 }));
    give({ do: 'stealth-attack' });
    scene.runUntil(() => scene.eventsOf('hit', 'prey').length > 0, seconds(60));
    expect(scene.get('prey').rule).toBe('surprised');
    expect(speedOf(scene.trace('it'), 15, 45)).toBeLessThan(8);
    expect([scene.trace('it')[30].sneak === 'off', scene.get('it').sneak]).toEqual([false, 'off']);
  });

  it('on stealth-attack breaks into a run once exposed', async () => {
    const { scene, give } = await band(bait('prey', [1250, 1000], { heading: 270 }));
    scene.order({ to: ['ana'], do: 'stealth' });
    scene.order({ to: ['ana'], do: 'goto', at: [900, 1000] });
    give({ do: 'stealth-attack' });
    expect(speedOf(scene.run(60).trace('it'), 25, 55)).toBeGreaterThan(19);
    expect(scene.eventsOf('spotted', 'it')).toMatchObject([{ by: scene.get('prey').id, band: 'red' }]);
  });

  it('on run-away flees until nothing is in sight', async () => {
    const { scene, give } = await band(one('cat', 'smilodon', [1010, 1015], { still: true }));
    give({ do: 'run-away' });
    expect(scene.runUntil(() => lastOf(scene, 'it').status === 'done', seconds(30))).toBe(true);
    expect(apart(scene.get('it'), scene.get('cat'))).toBeGreaterThan(290);
  });

  it('on keep-distance stays out of reach of a charging mammoth, and shoots if it is armed', async () => {
    const scene = await Scene.of({
      creatures: [member('ana', [800, 1000]), it0, one('bull', 'mammoth', [1055, 1000], { heading: 270 })],
    });
    scene.order({ to: ['it'], do: 'wait' });
    scene.order({ to: ['it'], do: 'keep-distance' });
    scene.order({ to: ['ana'], do: 'goto', at: [800, 1400] });
    scene.run(seconds(15));
    expect([scene.story('it').includes('flee'), scene.get('it').health, scene.get('bull').health < 1]).toEqual([
      true,
      1,
      isPerson,
    ]);
  });

  it('sneaks between stealth and no-stealth, whatever its task', async () => {
    const { scene, give } = await band();
    give({ do: 'goto', at: [1700, 1000] });
    give({ do: 'stealth' });
    scene.run(60);
    give({ do: 'no-stealth' });
    const trace = scene.run(60).trace('it');
    expect([trace[40].sneak === 'off', trace[100].sneak]).toEqual([false, 'off']);
    expect(speedOf(trace, 20, 60) / speedOf(trace, 80, 120)).toBeCloseTo(0.3, 1);
  });

  it('takes the weapon ordered, if it has one', async () => {
    const firstHit = async (order, feet) => {
      const { scene, give } = await band(bait('prey', [1010 + feet, 1000]));
      give({ do: order });
      give({ do: 'attack' });
      return scene.run(seconds(8)).eventsOf('hit')[0].weapon;
    };
    expect([await firstHit('hand-weapon', 40), await firstHit('missile-weapon', 6)]).toEqual(
      isPerson ? ['club', 'spear'] : ['body', 'body'],
    );
  });

  it('on as-you-were drops its task, stance, weapon, target and held order, at any range', async () => {
    const { scene, give } = await band(bait('prey', [1000, 1200]));
    for (const order of [
      { do: 'missile-weapon' },
      { do: 'designate', target: 'prey' },
      { do: 'attack', onSignal: true },
      { do: 'goto', at: [1500, 1000] },
    ])
      give(order);
    scene.run(seconds(60));
    expect(give({ do: 'stealth' }).code).toBe('out-of-range');
    expect(give({ do: 'as-you-were' }).status).toBe('accepted');
    expect(stateOfBand(scene.world, 0).creatures[1]).toMatchObject({ weapon: 'best', designated: null, orders: [] });
    expect(scene.eventsOf('order', 'it').filter(({ code }) => code === 'as-you-were').length).toBe(1);
  });

  it('holds an order for the signal while its task goes on, and hears the signal at any range', async () => {
    const { scene, give } = await band();
    give({ do: 'goto', at: [1400, 1000] });
    give({ do: 'goto', at: [1400, 1100], onSignal: true });
    expect(apart(scene.run(seconds(50)).get('it'), at([1400, 1000]))).toBeLessThan(2);
    scene.order({ do: 'signal' });
    expect(scene.get('it').action).toBe('goto');
    expect(apart(scene.run(seconds(15)).get('it'), at([1400, 1100]))).toBeLessThan(2);
  });

  it('becomes the lead only if it is a member', async () => {
    const { scene, give } = await band();
    expect(give({ do: 'lead' }).status).toBe(isPerson ? 'accepted' : 'rejected');
    expect(stateOfBand(scene.world, 0).lead).toBe(scene.get(isPerson ? 'it' : 'ana').id);
  });

  if (isPerson) return;

  it('refuses a goto beyond the leash, and fails an order when its owner crosses it', async () => {
    const { scene, give } = await band();
    expect(give({ do: 'goto', at: [2001, 1000] })).toMatchObject({ status: 'rejected', code: 'leash' });
    give({ do: 'goto', at: [1900, 1000] });
    scene.order({ to: ['ana'], do: 'goto', at: [100, 1000] });
    scene.run(seconds(70));
    expect(scene.eventsOf('order', 'it').find(({ status }) => status !== 'accepted')).toMatchObject({
      status: 'failed',
      code: 'leash',
    });
    expect(scene.story('it')).toContain('return');
  });
});

describe('a party', () => {
  it('of six clubmen ordered onto a bison kills it', async () => {
    for (let seed = 1; seed <= 20; seed++) {
      const scene = await Scene.of({
        seed,
        creatures: [member('man', [1000, 1000], { count: 6, weapons: ['club'] }), one('bull', 'bison', [1120, 1000])],
      });
      scene.order({ do: 'attack', target: 'bull' });
      expect(scene.run(seconds(60)).get('bull').alive).toBe(false);
    }
  });

  it('has a half-dead member finish a goto past a herd', async () => {
    const scene = await Scene.of({
      creatures: [
        member('ana', [1000, 1000], { health: 0.4 }),
        one('herd', 'hippidion', [1300, 1010], { count: 15 }),
        one('cows', 'bison', [1500, 1110], { count: 8, spread: 40 }),
      ],
    });
    scene.order({ do: 'goto', at: [1700, 1000] });
    expect(scene.run(seconds(80)).statuses('ana')).toEqual(['accepted', 'done']);
  });

  it('takes up an order again after a reflex, and says so', async () => {
    const scene = await Scene.of({ creatures: [member('ana', [1000, 1000], { fatigue: 0.999 })] });
    scene.order({ do: 'goto', at: [1100, 1000] });
    expect(
      scene
        .run(seconds(120))
        .eventsOf('order')
        .map(({ status, code }) => [status, code]),
    ).toEqual([
      ['accepted', undefined],
      ['suspended', 'exhausted'],
      ['resumed', undefined],
      ['done', 'arrived'],
    ]);
  });

  it('lying in wait ignores an animal at 12 ft, and starts in one tick on the signal', async () => {
    const scene = await Scene.of({
      cover: [{ kind: 'tall-grass', rect: [900, 900, 1010, 1100] }],
      creatures: [
        member('man', [1000, 1000], { count: 4, spread: 4, sneak: true }),
        bait('prey', [1016, 1000], { heading: 270 }),
        one('foe', 'human', [1060, 1000], { role: 'hostile', still: true }),
      ],
    });
    scene.order({ do: 'attack', target: 'prey', onSignal: true });
    const { tick } = scene.run(seconds(10)).world;
    scene.order({ do: 'signal' });
    for (const { name } of scene.run(seconds(5)).group('man'))
      expect(scene.trace(name).find(({ action }) => action !== 'stand').tick).toBe(tick + 1);
    expect(scene.get('prey').alive).toBe(false);
  });

  it('gives up an attack on what it can no longer find', async () => {
    const scene = await Scene.of({
      creatures: [member('ana', [1000, 1000], { fatigue: 0.6 }), one('horse', 'hippidion', [1100, 1000])],
      cover: [{ kind: 'tall-grass', rect: [1150, 0, 9000, 9000] }],
      settings: { minFlight: '20s' },
    });
    scene.order({ do: 'attack' });
    expect(lastOf(scene.run(seconds(60)), 'ana')).toMatchObject({ status: 'failed', code: 'target-lost' });
  });
});

describe('a bad order', () => {
  const scenario = {
    walls: [{ rect: [1040, 900, 1044, 1100] }],
    creatures: [
      member('ana', [1000, 1000]),
      member('gone', [1005, 1000], { dead: true }),
      member('rival', [1000, 1020], { band: 'blue' }),
      bait('hidden', [1080, 1000]),
      one('rex', 'dire-wolf', [990, 1000], { role: 'pet', owner: 'ana' }),
    ],
  };

  it.each([
    [{ do: 'act', activity: 'sing' }, 'unknown-activity'],
    [{ do: 'wait', to: ['gone'] }, 'unknown-creature'],
    [{ do: 'wait', to: [] }, 'no-party'],
    [{ do: 'goto', ray: { from: [1000, 50, 1000], direction: [1, 0.1, 0] } }, 'ray-misses'],
    [{ do: 'goto', ray: { from: [1000, 50, 1000], direction: [0, 0, 0] } }, 'ray-misses'],
    [{ do: 'goto', ray: { from: [10, 50, 10], direction: [-1, -0.1, 0] } }, 'ray-misses'],
    [{ do: 'attack', target: 'rival' }, 'wrong-target'],
    [{ do: 'attack', target: 'rex' }, 'wrong-target'],
    [{ do: 'designate' }, 'needs-target'],
    [{ do: 'designate', at: [1080, 1000] }, 'no-target'],
    [{ do: 'follow', to: ['ana'], target: 'ana' }, 'self'],
    [{ do: 'follow', target: 'rival' }, 'unknown-creature'],
    [{ do: 'act', activity: 'climb' }, 'no-tree'],
    [{ do: 'act', activity: 'shelter', to: ['rex'] }, 'cannot'],
    [{ do: 'act', activity: 'give' }, 'no-demand'],
    [{ do: 'signal', onSignal: true }, 'cannot-wait'],
  ])('%j is rejected as %s, and changes nothing', async (order, code) => {
    const [scene, control] = [await Scene.of(scenario), await Scene.of(scenario)];
    expect(scene.order(order)).toMatchObject({ status: 'rejected', code });
    expect(scene.hash).toBe(control.run(1).hash);
  });

  it('about a hidden creature gets the answer for one that does not exist', async () => {
    const [withIt, without] = [
      await Scene.of(scenario),
      await Scene.of({ ...scenario, creatures: scenario.creatures.slice(0, 3) }),
    ];
    for (const target of ['hidden', 4])
      expect(withIt.order({ do: 'attack', target })).toEqual(without.order({ do: 'attack', target }));
    expect(withIt.order({ do: 'attack', target: 'hidden', seesAll: true }).status).toBe('accepted');
  });
});

describe('a ray', () => {
  it('stands for the first point where it meets the ground', async () => {
    const scene = await Scene.onGround((x) => Math.max(0, 50 - Math.abs(x - 1225) / 2), {
      creatures: [member('ana', [1000, 1000])],
    });
    scene.order({ do: 'goto', ray: { from: [900, 25, 1000], direction: [3, 0, 0] } });
    expect(stateOfBand(scene.world, 0).creatures[0].orders[0].at).toEqual([expect.closeTo(1175, 1), 1000]);
  });
});

it('reads the ground under a long, shallow ray about once', async () => {
  const { terrain } = (await Scene.onGround(() => 10, {})).world;
  let reads = 0;
  const heights = new Proxy(terrain.heights, { get: (all, index) => (reads++ >= 0 ? all[index] : 0) });
  const point = whereRayLands({ ...terrain, heights }, [26_000 * FOOT, 35 * FOOT, 500 * FOOT], [-1000, -1, 0]);
  expect([point.x / FOOT, point.z / FOOT]).toEqual([expect.closeTo(1000, 1), 500]);
  const quads = 26_000 / 50;
  expect(reads).toBeLessThan(2 * 4 * quads);
});
