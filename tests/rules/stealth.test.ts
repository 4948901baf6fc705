import { describe, expect, it } from 'vitest';
import { explainCreature } from '../../workers/queries/explain.ts';
import { Scene, seconds } from '../support/scene.ts';

const sneaker = (place, more = {}) => ({
  name: 'ana',
  species: 'human',
  role: 'member',
  band: 'red',
  at: place,
  sneak: true,
  ...more,
});
const watcher = (place, more = {}) => ({ name: 'eye', species: 'bison', at: place, heading: 90, still: true, ...more });
const grassAt = (x, z) => [{ kind: 'tall-grass', rect: [x - 400, z - 400, x + 400, z + 400] }];

/** The sneaker is `feet` from an observer who faces east, `off` degrees to its right. A mover creeps across that line. */
async function stateAt(feet, { off = 0, inCover = false, moving = false, origin = [1000, 1000] } = {}) {
  const [x, z] = [
    origin[0] + feet * Math.cos((off * Math.PI) / 180),
    origin[1] + feet * Math.sin((off * Math.PI) / 180),
  ];
  const scene = await Scene.of({
    squares: [2, 2],
    cover: inCover ? grassAt(x, z) : [],
    creatures: [watcher(origin), sneaker([x, z - (moving ? 3 : 0)], { heading: 180 })],
    orders: moving ? [{ band: 'red', do: 'goto', at: [x, z + 50] }] : [],
  });
  return scene.run(seconds(2)).get('ana').sneak;
}

describe.each([
  ['mid-square', [1000, 1000]],
  ['across a border', [26_395, 26_399]],
])('a sneaker %s', (_, origin) => {
  it('is detected moving in cover at 49 ft, and not at 51', async () => {
    const how = { inCover: true, moving: true, origin };
    expect([await stateAt(49, how), await stateAt(51, how)]).toEqual(['exposed', 'hidden']);
  });

  it('is detected still in cover at 9 ft, and not at 11', async () => {
    expect([await stateAt(9, { inCover: true, origin }), await stateAt(11, { inCover: true, origin })]).toEqual([
      'exposed',
      'hidden',
    ]);
  });

  it('is detected in the open at 299 ft, and not at 301', async () => {
    expect([await stateAt(299, { origin }), await stateAt(301, { origin })]).toEqual(['exposed', 'hidden']);
  });

  it.each([1, -1])("is detected 89 degrees off the observer's heading, and not 91 (side %i)", async (side) => {
    expect([await stateAt(100, { off: 89 * side, origin }), await stateAt(100, { off: 91 * side, origin })]).toEqual([
      'exposed',
      'hidden',
    ]);
  });
});

describe('a sneaker', () => {
  it('is hidden behind a ridge', async () => {
    const behind = async (feet) => {
      const scene = await Scene.onGround((x) => (x === 1125 ? feet : 0), {
        creatures: [watcher([1000, 1000]), sneaker([1250, 1000])],
      });
      return scene.run(seconds(2)).get('ana').sneak;
    };
    expect([await behind(4), await behind(8)]).toEqual(['exposed', 'hidden']);
  });

  it('seen only by its own pet is noticed, and no enemy comes', async () => {
    const scene = await Scene.of({
      creatures: [
        sneaker([1000, 1000]),
        { name: 'rex', species: 'dire-wolf', role: 'pet', owner: 'ana', at: [990, 1000], heading: 90, sneak: true },
        { name: 'foe', species: 'human', role: 'tracker', at: [1100, 1000], heading: 90 },
      ],
    });
    expect(scene.run(seconds(10)).get('ana').sneak).toBe('noticed');
    expect(scene.story('foe')).toEqual(['stand']);
    expect(scene.get('rex').sneak).toBe('hidden');
    expect(explainCreature(scene.world, 'ana').why.detectedBy).toEqual([scene.get('rex').id]);
  });

  it('stays exposed while it is targeted, even from behind, and is then hidden again', async () => {
    const scene = await Scene.of({ creatures: [watcher([1000, 1000]), sneaker([1100, 1000])] });
    scene.run(15).order({ do: 'goto', at: [650, 1050] });
    scene.run(seconds(70));
    expect(scene.story('ana', 'sneak')).toEqual(['exposed', 'hidden']);
    expect(scene.trace('ana').find(({ sneak }) => sneak === 'hidden').x).toBeLessThan(705);
  });

  it('walks slowly, and stops sneaking when told', async () => {
    const scene = await Scene.of({ creatures: [sneaker([1000, 1000], { heading: 90, sneak: false })] });
    scene.order({ do: 'stealth' });
    scene.order({ do: 'goto', at: [2000, 1000] });
    expect(scene.run(seconds(10)).get('ana')).toMatchObject({ sneak: 'hidden', x: expect.closeTo(1030, 0) });
    scene.order({ do: 'no-stealth' });
    expect(scene.run(seconds(10)).get('ana')).toMatchObject({ sneak: 'off', x: expect.closeTo(1130, -0.5) });
  });

  it('is not tracked', async () => {
    const tracked = async (sneak) => {
      const creatures = [
        sneaker([1000, 1000], { sneak }),
        { name: 'foe', species: 'human', role: 'tracker', at: [1100, 1000] },
      ];
      return (await Scene.of({ walls: [{ rect: [1050, 950, 1054, 1050] }], creatures })).run(20).get('foe').action;
    };
    expect([await tracked(false), await tracked(true)]).toEqual(['track', 'stand']);
  });
});

describe('surprise', () => {
  // A sneaker without an order attacks a hostile person within 100 ft.
  const ambush = (heading, more = {}) =>
    Scene.of({
      creatures: [
        sneaker([1000, 1000], { heading: 90, weapons: ['club'] }),
        { name: 'foe', species: 'human', role: 'tracker', at: [1012, 1000], heading, ...more },
      ],
    });

  it('holds for 2 s one who is struck by a sneaker that it had not detected', async () => {
    const scene = (await ambush(90)).run(seconds(8));
    const [hit] = scene.eventsOf('hit', 'foe');
    const stunned = scene.trace('foe').filter(({ rule }) => rule === 'surprised');
    expect([stunned[0].tick, stunned.length, stunned[0].action]).toEqual([hit.tick, 30, 'stand']);
  });

  it('outranks exhaustion', async () => {
    expect((await ambush(90, { fatigue: 1 })).run(seconds(8)).story('foe', 'rule')).toEqual([
      'exhausted',
      'surprised',
      'exhausted',
    ]);
  });

  it('does not take one who saw it coming', async () => {
    const scene = (await ambush(270, { weapons: ['club'] })).run(seconds(4));
    expect(scene.eventsOf('hit', 'foe').length).toBeGreaterThan(0);
    expect(scene.story('foe', 'rule')).not.toContain('surprised');
  });
});
