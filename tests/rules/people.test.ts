import { describe, expect, it } from 'vitest';
import { Watchdog } from '../../workers/queries/watchdog.ts';
import { apart, at, Scene, seconds, speedOf } from '../support/scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const person = (name, role, place, more = {}) => one(name, 'human', place, { role, ...more });
const ana = (place, more = {}) => person('ana', 'member', place, { band: 'red', ...more });
const play = (...creatures) => Scene.of({ creatures });
const changesAMinute = (scene, name) => (scene.story(name).length - 1) / (scene.trace(name).length / seconds(60));

describe('a band member', () => {
  it('attacks a hostile person within 100 ft, even with a grazer closer', async () => {
    const meet = async (feet) =>
      (
        await play(
          ana([1000, 1000]),
          one('cow', 'bison', [1000, 1070], { still: true }),
          person('foe', 'hostile', [1000 + feet, 1000], { still: true }),
        )
      ).run(40);
    const [near, far] = [await meet(99), await meet(101)];
    expect([near.get('ana').action, near.get('ana').x > 1020, far.get('ana').action]).toEqual([
      'attack',
      true,
      'stand',
    ]);
  });

  it('obeys its order before it attacks', async () => {
    const scene = await play(ana([1000, 1000]), person('foe', 'hostile', [1080, 1000], { still: true }));
    scene.order({ do: 'goto', at: [1000, 1030] });
    expect(scene.run(seconds(8)).story('ana')).toEqual(['goto', 'stand']);
  });

  it('leaves passing grazers alone', async () => {
    const scene = await play(
      ana([5300, 5000], { count: 4 }),
      one('herd', 'hippidion', [5000, 5000], { count: 15 }),
      one('cows', 'bison', [5320, 4700], { count: 12 }),
    );
    scene.run(seconds(600));
    expect(scene.story('ana-1', 'target').length).toBeGreaterThan(2);
    expect([scene.story('ana-1'), scene.eventsOf('hit')]).toEqual([['stand'], []]);
    for (const { name } of [...scene.group('herd'), ...scene.group('cows')])
      expect(changesAMinute(scene, name)).toBeLessThan(5);
  });

  it('targets another band only where pvp is on', async () => {
    const target = async (pvp) =>
      (
        await Scene.of({
          bands: { pvp },
          creatures: [ana([1000, 1000]), person('rival', 'member', [1050, 1000], { band: 'blue' })],
        })
      ).get('ana').target;
    expect([await target(false), await target(true)]).toEqual([null, 2]);
  });
});

describe.each([
  ['companion', 'human'],
  ['warrior', 'human'],
  ['pet', 'dire-wolf'],
  ['pet', 'teratorn'],
])('a %s (%s)', (role, species) => {
  const ally = (place, more = {}) => one('ally', species, place, { role, owner: 'ana', ...more });

  it('stands within 20 ft of its owner, and from farther returns to 10', async () => {
    expect((await play(ana([1000, 1000]), ally([1019, 1000]))).run(30).story('ally')).toEqual(['stand']);
    const scene = (await play(ana([1000, 1000]), ally([1060, 1000]))).run(seconds(12));
    expect(scene.story('ally').filter((action) => action !== 'land')).toEqual(['return', 'stand']);
    expect(apart(scene.get('ally'), scene.get('ana'))).toBeCloseTo(9.5, -0.5);
  });

  it.each([true, false])("keeps its owner's pace without stopping and starting (sneaking: %s)", async (sneak) => {
    const scene = await play(ana([1000, 1000], { heading: 90, sneak }), ally([990, 1000]));
    scene.order({ to: ['ana'], do: 'goto', at: [3000, 1000] });
    expect(scene.run(seconds(60)).story('ally')).toEqual(['stand', 'return']);
    expect(speedOf(scene.trace('ally'), 600, 890)).toBeCloseTo(sneak ? 3 : 10, 0);
    expect(apart(scene.get('ally'), scene.get('ana'))).toBeLessThan(23);
  });

  it('attacks a hostile person within 20 ft of its owner', async () => {
    const meet = async (feet) =>
      (
        await play(
          ana([1000, 1000], { still: true }),
          ally([990, 1000]),
          person('foe', 'hostile', [1000, 1000 + feet], { still: true }),
        )
      )
        .run(2)
        .get('ally');
    expect([await meet(19), await meet(21)]).toMatchObject([{ action: 'attack', rule: 'defend' }, { action: 'stand' }]);
  });

  it('beyond its leash returns before it defends', async () => {
    const scene = await play(
      ana([1000, 1000], { still: true }),
      ally([1150, 1000]),
      person('foe', 'hostile', [985, 1000], { still: true }),
    );
    expect(scene.run(seconds(8)).story('ally', 'rule').slice(0, 2)).toEqual(['leash', 'defend']);
  });
});

describe('an ally', () => {
  it('who is hired leaves when the pay ends, and a companion stays', async () => {
    const scene = await Scene.of({
      settings: { hireTime: '10s' },
      creatures: [
        ana([1000, 1000]),
        person('hired', 'warrior', [1005, 1000], { owner: 'ana' }),
        person('friend', 'companion', [995, 1000], { owner: 'ana' }),
      ],
    });
    expect(scene.run(seconds(9)).get('hired').band).toBe('red');
    expect([scene.run(seconds(2)).get('hired'), scene.get('friend')]).toMatchObject([
      { role: 'neutral', band: null },
      { band: 'red' },
    ]);
  });

  it('goes with the new lead when its owner dies', async () => {
    const scene = await play(
      ana([1000, 1000], { health: 0.1, still: true }),
      person('bo', 'member', [1400, 1000], { band: 'red' }),
      one('rex', 'dire-wolf', [1070, 1000], { role: 'pet', owner: 'ana' }),
      one('cow', 'mammoth', [992, 1000], { heading: 90 }),
    );
    expect(apart(scene.run(seconds(45)).get('rex'), scene.get('bo'))).toBeLessThan(12);
  });
});

describe('a neutral person', () => {
  const villager = (place) => person('me', 'neutral', place, { home: [1000, 1000] });

  it('returns to a home within 500 ft, and forgets one farther off', async () => {
    expect([
      (await play(villager([1499, 1000]))).get('me').action,
      (await play(villager([1501, 1000]))).get('me').rule,
    ]).toEqual(['return', 'graze']);
  });

  it('attacks an animal within 50 ft of home, leaves a band alone, and keeps to its ground', async () => {
    const scene = await play(
      villager([1000, 1000]),
      ana([1010, 1000]),
      one('near', 'hippidion', [1000, 1045], { still: true }),
      one('far', 'hippidion', [1000, 930], { still: true }),
    );
    scene.run(seconds(120));
    expect(['ana', 'near', 'far'].map((name) => scene.get(name).health)).toEqual([1, 0, 1]);
    expect(Math.max(...scene.trace('me').map((line) => apart(line, at([1000, 1000]))))).toBeLessThan(51);
  });

  it('without a home hunts and eats when hungry, and only then', async () => {
    const meet = async (hungry) =>
      (
        await play(
          person('me', 'neutral', [1000, 1000], { hungry }),
          one('bait', 'hippidion', [1150, 1000], { still: true }),
        )
      )
        .run(seconds(80))
        .story('me', 'rule');
    expect([await meet(true), await meet(false)]).toEqual([['prey', 'carcass', 'graze'], ['graze']]);
  });

  it('without a home fights back', async () => {
    const scene = await play(
      person('me', 'neutral', [1000, 1000]),
      person('foe', 'hostile', [1200, 1000], { weapons: ['club'] }),
    );
    expect(scene.run(seconds(3)).story('me', 'rule')).toContain('threat');
  });
});

describe('a hostile person', () => {
  it('attacks bands and neutrals in sight, but not animals that leave it alone or its own kind', async () => {
    const meet = async (other) =>
      (await play(person('me', 'hostile', [1000, 1000]), { ...other, name: 'it', at: [1250, 1000], still: true })).get(
        'me',
      ).action === 'attack';
    const others = [
      ana([]),
      person('', 'neutral', []),
      one('', 'bison', []),
      person('', 'tracker', []),
      person('', 'thief', []),
    ];
    expect(await Promise.all(others.map(meet))).toEqual([true, true, false, false, false]);
  });

  it('on guard stands, lets someone just outside its ground be, and attacks one inside', async () => {
    const scene = await play(person('me', 'guard', [1000, 1000]), ana([1052, 1000], { still: true }));
    expect(scene.run(seconds(60)).story('me')).toEqual(['stand']);
    expect((await play(person('me', 'guard', [1000, 1000]), ana([1049, 1000]))).get('me').action).toBe('attack');
  });
});

describe('a thief', () => {
  it("runs to the band's lead, demands its goods, and turns hostile after 20 s unanswered", async () => {
    const scene = await play(
      ana([1000, 1000]),
      person('bo', 'member', [1060, 1004], { band: 'red' }),
      person('sly', 'thief', [1200, 1000]),
    );
    expect(scene.run(seconds(32)).story('sly').slice(0, 3)).toEqual(['approach', 'demand', 'attack']);
    const [demand] = scene.eventsOf('demanded', 'ana');
    expect(apart(scene.trace('sly')[demand.tick], at([1000, 1000]))).toBeLessThanOrEqual(10);
    expect((scene.eventsOf('role', 'sly')[0].tick - demand.tick) / 15).toBeCloseTo(20.5, 0);
    expect(
      scene
        .trace('ana')
        .slice(0, demand.tick + 290)
        .every(({ action }) => action === 'stand'),
    ).toBe(true);
  });
});

describe('a captive', () => {
  it('that is subdued lies still and is left alone, until it comes round wild', async () => {
    const scene = await Scene.of({
      settings: { subduedTime: '10s' },
      creatures: [
        one('it', 'hippidion', [1000, 1000], { role: 'subdued' }),
        one('cat', 'smilodon', [1015, 1000], { role: 'guard' }),
      ],
    });
    expect(scene.run(seconds(9)).story('it', 'rule')).toEqual(['subdued']);
    expect(scene.story('cat', 'target')).toEqual([null]);
    expect(scene.run(seconds(3)).get('it')).toMatchObject({ role: 'wild', action: 'flee' });
  });

  it('is led by its captor, or stays at its stake', async () => {
    const scene = await play(
      ana([1000, 1000]),
      one('led', 'bison', [990, 1000], { role: 'captured', owner: 'ana' }),
      one('staked', 'bison', [1000, 1010], { role: 'captured' }),
    );
    scene.order({ do: 'goto', at: [1200, 1000] });
    expect(apart(scene.run(seconds(30)).get('led'), scene.get('ana'))).toBeLessThan(12);
    expect(scene.get('staked')).toMatchObject({ x: 1000, z: 1010, action: 'stand' });
    expect(scene.eventsOf('hit')).toEqual([]);
  });
});

describe('a tracker', () => {
  const tracker = (place, more = {}) => person('me', 'tracker', place, more);

  it('stands with no quarry within 170 ft', async () => {
    const meet = async (feet) =>
      (await play(tracker([1000, 1000]), ana([1000 + feet, 1000], { still: true }))).run(20).get('me').action;
    expect([await meet(169), await meet(171)]).toEqual(['attack', 'stand']);
  });

  it('reaches and shoots its quarry through the rooms of the ruins', async () => {
    const scene = await Scene.shipped('trackers');
    expect(scene.runUntil(() => scene.eventsOf('hit', 'ana').length > 0, seconds(90))).toBe(true);
    expect(scene.eventsOf('hit', 'ana')[0].weapon).toBe('spear');
    expect(scene.story('tracker-1')[0]).toBe('track');
  });

  it('watches only 85 ft ahead while it runs a route', async () => {
    const scene = await Scene.of({
      walls: [{ rect: [1010, 980, 1014, 1020] }],
      creatures: [tracker([1000, 1000]), ana([1160, 1000], { still: true })],
    });
    const sighting = scene
      .run(seconds(20))
      .trace('me')
      .find(({ action }) => action === 'attack');
    expect(apart(sighting, scene.get('ana'))).toBeCloseTo(81, -1);
  });

  const corridor = [{ rect: [1000, 990, 1150, 997] }, { rect: [1000, 1003, 1150, 1010] }];

  it('gets past two fellows who come the other way along a corridor', async () => {
    const scene = await Scene.of({
      walls: corridor,
      creatures: [0, 1, 2].map((n) =>
        person(`t${n}`, 'guard', [n === 0 ? 1040 : 1100 + 4 * n, 1000], {
          post: [n === 0 ? 1145 : 1005, 1000],
        }),
      ),
    });
    const watchdog = new Watchdog(scene.world);
    for (let count = 0; count < seconds(30); count++) {
      scene.run(1);
      watchdog.observe();
    }
    expect([scene.get('t0').x > 1130, scene.get('t1').x < 1016, scene.get('t2').x < 1020, watchdog.alarms]).toEqual([
      true,
      true,
      true,
      [],
    ]);
  });

  it('is one of three that get past each other, and a dead one, in a corridor, and all shoot', async () => {
    const scene = await Scene.of({
      species: { human: { hitPoints: 10_000 } },
      walls: [...corridor, { rect: [996, 990, 1000, 1010] }, { rect: [1100, 1010, 1104, 1100] }],
      creatures: [
        ...[0, 1, 2].map((n) => tracker([1060 + 3 * n, 1000], { name: `t${n}`, fatigue: n === 2 ? 1 : 0 })),
        tracker([1120, 1000], { name: 'corpse', dead: true }),
        ana([1120, 1040], { still: true }),
      ],
    });
    const shooters = new Set(
      scene
        .run(seconds(150))
        .eventsOf('hit', 'ana')
        .map(({ by }) => by),
    );
    expect([...shooters].sort()).toEqual([1, 2, 3]);
    expect(
      scene.trace('t0').some(({ x }) => x > 1140) && scene.trace('t0').find(({ x }) => x > 1140).tick < seconds(20),
    ).toBe(true);
  });
});
