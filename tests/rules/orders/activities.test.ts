import { describe, expect, it } from 'vitest';
import { stateOfBand } from '../../../workers/queries/standing-orders.ts';
import { changeRole } from '../../../workers/sim/rules/population/roles.ts';
import { Role } from '../../../workers/sim/rules/state/tables/codes.ts';
import { apart, at, Scene, seconds } from '../../support/scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const person = (name, role, place, more = {}) => one(name, 'human', place, { role, ...more });
const ana = (more = {}) => person('ana', 'member', [1000, 1000], { band: 'red', ...more });
const act = (scene, activity, target?) => scene.order({ to: ['ana'], do: 'act', activity, target });
const meatOf = (scene) => stateOfBand(scene.world, 0).meat;
const ending = (scene) => scene.eventsOf('order', 'ana').at(-1);
const finishes = (scene, limit) =>
  scene.runUntil(() => ['done', 'failed'].includes(ending(scene).status), seconds(limit)) &&
  ending(scene).status === 'done';

describe('an activity', () => {
  it('butchers a carcass for meat', async () => {
    const scene = await Scene.of({ creatures: [ana(), one('kill', 'hippidion', [1050, 1000], { dead: true })] });
    act(scene, 'butcher', 'kill');
    expect([finishes(scene, 20), scene.get('kill'), meatOf(scene)]).toEqual([true, null, expect.closeTo(108.5, 0)]);
    expect(scene.story('ana').slice(0, 2)).toEqual(['approach', 'butcher']);
  });

  it('cannot tame a captive that another band is leading', async () => {
    const bo = person('bo', 'member', [1030, 1000], { band: 'blue' });
    const cub = one('cub', 'dire-wolf', [1020, 1000], { role: 'captured', owner: 'bo' });
    const scene = await Scene.of({ creatures: [ana(), bo, cub] });
    const { code } = act(scene, 'feed', 'cub');
    expect([code, scene.run(seconds(40)).get('cub').band]).toEqual(['wrong-target', null]);
  });

  it('is dropped for a hostile person within 100 ft', async () => {
    const scene = await Scene.of({
      creatures: [ana({ health: 0.6 }), person('foe', 'neutral', [1090, 1000], { still: true })],
    });
    act(scene, 'shelter');
    changeRole(scene.run(30).world, scene.row('foe'), Role.Hostile);
    expect(ending(scene.run(seconds(3)))).toMatchObject({ status: 'failed', code: 'danger' });
    expect(scene.story('ana')).toEqual(['shelter', 'attack']);
  });

  it("heals in a camp's shelter within a minute, and more slowly in the open", async () => {
    const healthAfter = async (...others) => {
      const scene = await Scene.of({ creatures: [ana({ health: 0.2 }), ...others] });
      act(scene, 'shelter');
      return scene.run(seconds(60)).get('ana').health;
    };
    expect([
      await healthAfter(person('host', 'neutral', [1080, 1030], { home: [1080, 1000] })),
      await healthAfter(),
    ]).toEqual([1, expect.closeTo(0.53, 1)]);
  });

  it('climbs a tree, out of reach of a cat, which in the end leaves', async () => {
    const scene = await Scene.of({
      species: { smilodon: { diet: ['human'] } },
      cover: [{ kind: 'woods', rect: [950, 950, 1050, 1050] }],
      creatures: [ana({ weapons: ['club'] }), one('cat', 'smilodon', [1150, 1000], { hungry: true })],
    });
    act(scene, 'climb');
    expect(scene.runUntil(() => scene.story('cat').includes('leave'), seconds(150))).toBe(true);
    expect([scene.get('ana'), scene.story('cat').slice(-2)]).toMatchObject([
      { y: 15, health: 1, action: 'climb' },
      ['hunt', 'leave'],
    ]);
    scene.run(seconds(12)).order({ do: 'goto', at: [900, 1000] });
    expect(scene.run(5).get('ana').y).toBe(0);
  });

  it.each([
    [1, 15],
    [20, 20],
  ])('climbs from a floor %i ft high to %i ft, and comes down onto that floor', async (height, perch) => {
    const scene = await Scene.of({
      cover: [{ kind: 'woods', rect: [900, 900, 1100, 1100] }],
      walls: [{ rect: [995, 995, 1005, 1005], height }],
      // No tree grows close to a wall.
      settings: { workRange: 150 },
      creatures: [ana()],
    });
    act(scene, 'climb');
    expect([finishes(scene, 60), scene.get('ana').y]).toEqual([true, perch]);
    scene.order({ do: 'as-you-were' });
    expect(Math.min(...scene.run(5).story('ana', 'y'))).toBe(height);
    expect(scene.get('ana').y).toBe(height);
  });

  it('talks to a neutral, who stands meanwhile', async () => {
    const scene = await Scene.of({ creatures: [ana(), person('host', 'neutral', [1030, 1000])] });
    act(scene, 'talk');
    expect([finishes(scene, 30), scene.get('host').rule]).toEqual([true, 'talked-to']);
  });

  it('hires a warrior for a time, and recruits a companion for good, for meat', async () => {
    const scene = await Scene.of({
      settings: { startingMeat: 85, hireTime: '40s' },
      creatures: [ana(), person('folk', 'neutral', [1030, 1000], { count: 3, home: [1030, 1000] })],
    });
    act(scene, 'hire', 'folk-1');
    expect([finishes(scene, 25), scene.get('folk-1').role, meatOf(scene)]).toEqual([true, 'warrior', 65]);
    act(scene, 'recruit', 'folk-2');
    expect([finishes(scene, 25), scene.get('folk-2').role, meatOf(scene)]).toEqual([true, 'companion', 5]);
    expect(act(scene, 'hire', 'folk-3')).toMatchObject({ status: 'rejected', code: 'no-meat' });
    expect(
      scene
        .run(seconds(45))
        .group('folk')
        .map(({ band }) => band),
    ).toEqual([null, 'red', null]);
  });

  it('takes a wolf from wild through subdued and captured, led and staked, to a pet that obeys', async () => {
    const scene = await Scene.of({ creatures: [ana(), one('wolf', 'dire-wolf', [1040, 1000])] });
    act(scene, 'subdue', 'wolf');
    expect([finishes(scene, 30), scene.get('wolf').role]).toEqual([true, 'subdued']);
    act(scene, 'capture', 'wolf');
    expect(finishes(scene, 10)).toBe(true);
    scene.order({ do: 'goto', at: [1200, 1100] });
    expect([finishes(scene, 30), apart(scene.run(60).get('wolf'), scene.get('ana')) < 12]).toEqual([true, true]);
    act(scene, 'stake');
    scene.order({ do: 'goto', at: [1260, 1100] });
    expect([finishes(scene, 30), apart(scene.get('wolf'), scene.get('ana')) > 50]).toEqual([true, true]);
    act(scene, 'feed', 'wolf');
    expect([finishes(scene, 45), meatOf(scene)]).toEqual([true, 5]);
    expect(scene.story('wolf', 'role')).toEqual(['wild', 'subdued', 'captured', 'pet']);
    expect(scene.eventsOf('tamed')).toMatchObject([{ creature: 2, by: 1, band: 'red' }]);
    scene.order({ to: ['wolf'], do: 'goto', at: [1300, 1300] });
    expect(apart(scene.run(seconds(25)).get('wolf'), at([1300, 1300]))).toBeLessThan(1);
  });

  describe("answers a thief's demand", () => {
    async function demanded() {
      const scene = await Scene.of({ creatures: [ana(), person('sly', 'thief', [1100, 1000])] });
      scene.runUntil(() => scene.eventsOf('demanded').length > 0, seconds(10));
      return scene;
    }

    it('by giving, and it runs off with the meat', async () => {
      const scene = await demanded();
      expect(act(scene, 'give').status).toBe('accepted');
      expect([scene.run(seconds(30)).story('sly').slice(0, 3), meatOf(scene), scene.get('sly').role]).toEqual([
        ['approach', 'demand', 'flee'],
        0,
        'thief',
      ]);
    });

    it('by refusing, and it turns hostile', async () => {
      const scene = await demanded();
      act(scene, 'refuse');
      expect([scene.run(2).get('sly'), meatOf(scene)]).toMatchObject([{ role: 'hostile', action: 'attack' }, 20]);
    });
  });
});
