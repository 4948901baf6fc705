import { describe, expect, it } from 'vitest';
import { describeCreature } from '../../../workers/queries/describe.ts';
import { explainCreature } from '../../../workers/queries/explain.ts';
import { idsSeenBy } from '../../../workers/stream/fog.ts';
import { bandScene, from, HOME, person } from '../../support/band-life.ts';
import { apart, at, seconds } from '../../support/scene.ts';

const callUp = (scene, encounter) => scene.step(1, [{ type: 'encounter', band: 0, encounter }]).verdicts[0];
const met = (scene) => scene.eventsOf('encounter').map(({ encounter }) => encounter);
const arrivals = ({ world }) => world.totals.lastId[0] - 4;
const wolves = (name, place) => ({ name, species: 'dire-wolf', count: 3, at: place });

describe('an encounter that is called up', () => {
  it.each([
    ['thief', 'human', 'thief'],
    ['raiders', 'human', 'hostile'],
    ['travellers', 'human', 'neutral'],
    ['pack', 'dire-wolf', 'wild'],
    ['pterosaur', 'pterosaur', 'wild'],
  ])('brings %s from out of sight, and the ledger counts it', async (name, species, role) => {
    const scene = await bandScene();
    const { creatures } = callUp(scene, name);
    expect([creatures.length, idsSeenBy(scene.world, 0).size]).toEqual([arrivals(scene), 4]);
    expect(scene.runUntil(() => met(scene).length > 0, seconds(60))).toBe(true);
    const [event] = scene.eventsOf('encounter');
    expect(event).toMatchObject({ band: 'red', encounter: name, species, role });
    expect([creatures.includes(event.creature), scene.unbalanced()]).toEqual([true, []]);
    scene.wait(20);
    if (name === 'thief') expect(scene.eventsOf('demanded')).toHaveLength(1);
    if (name === 'raiders') expect(scene.eventsOf('hit').length).toBeGreaterThan(0);
    expect(creatures.map((id) => scene.get(id)?.rule)).not.toContain('sent-to-a-band');
  });

  it('sends the nearest such group round a lake after a band that moves, and twice over sends the same', async () => {
    const scene = await bandScene({
      cover: [{ kind: 'water', rect: [...from(800, -500), ...from(1100, 500)] }],
      creatures: [wolves('far', from(-4000)), wolves('near', from(2000))],
    });
    const near = scene.group('near').map(({ id }) => id);
    expect([callUp(scene, 'pack').creatures, callUp(scene, 'pack').creatures]).toEqual([near, near]);
    scene.order({ do: 'goto', at: from(0, 1200) });
    const { sentence } = describeCreature(scene.wait(5).world, explainCreature(scene.world, 'near-1'));
    expect(sentence).toBe('Approaching, because it is sent to a band.');
    expect(scene.runUntil(() => met(scene).length > 0, seconds(300))).toBe(true);
    expect(apart(scene.eventsOf('encounter')[0], at(from(0, 1200)))).toBeLessThan(170);
    expect(scene.world.totals.lastId[0]).toBe(10);
  });

  it('is refused when nobody is near and none may arrive, there is no ground or room, or the band is dead', async () => {
    const table = { pack: { arrives: false }, thief: true };
    const scene = await bandScene({
      encounters: table,
      cover: [
        { kind: 'water', rect: [...from(-1000, -1000), ...from(1000, 1000)] },
        { kind: 'open', rect: [...from(-50, -50), ...from(50, 50)] },
      ],
      creatures: [wolves('far', from(11_000))],
    });
    const codes = ['pack', 'thief', 'raiders'].map((name) => callUp(scene, name).code);
    expect(codes).toEqual(['none-near', 'no-ground', 'unknown-encounter']);
    for (const { name } of scene.group('red')) scene.kill(name);
    expect(callUp(scene, 'thief').code).toBe('no-party');
    expect(callUp(await bandScene({ ecology: { capacity: 4 } }), 'thief').code).toBe('world-full');
  });

  it.each([
    ['the players leave', (scene) => scene.step(1, [{ type: 'leave', band: 0 }])],
    ['the band is removed', (scene) => scene.step(1, [{ type: 'remove-band', band: 0 }])],
    [
      'the table changes',
      (scene) => scene.step(1, [{ type: 'settings', settings: {}, bandRules: { encounters: [] } }]),
    ],
    ['its time is up', (scene) => scene.wait(30)],
    [
      'it is walled in',
      (scene) => {
        const sides = [
          [-200, -200, 200, -196],
          [-200, 196, 200, 200],
          [-200, -200, -196, 200],
          [196, -200, 200, 200],
        ];
        const walls = sides.map((rect) => rect.map((feet, place) => 256 * (feet + from(3000)[place % 2])));
        scene.step(
          1,
          walls.map(([x0, z0, x1, z1]) => ({ type: 'add-wall', wall: { x0, z0, x1, z1, height: 3000 } })),
        );
        scene.wait(15);
      },
    ],
  ])('ends when %s', async (_, change) => {
    const scene = await bandScene({ settings: { encounterTime: 30 }, creatures: [wolves('pack', from(3000))] });
    callUp(scene, 'pack');
    const rules = () => [
      ...new Set(
        scene
          .wait(2)
          .group('pack')
          .map(({ rule }) => rule),
      ),
    ];
    expect(rules()).toEqual(['sent-to-a-band']);
    change(scene);
    expect(rules()).not.toContain('sent-to-a-band');
  });
});

describe('encounters by chance', () => {
  const hurried = { encounters: { travellers: true }, settings: { encounterPeriod: 10, startingMeat: 40 } };

  it('go by the cover that the lead stands in', async () => {
    const encounters = { travellers: { weight: { open: 1 } }, pack: { weight: { 'tall-grass': 1 } } };
    const grass = [{ kind: 'tall-grass', rect: [...from(-20, -20), ...from(20, 20)] }];
    const scenes = await Promise.all([[], grass].map((cover) => bandScene({ ...hurried, encounters, cover })));
    expect(scenes.map((scene) => [...new Set(met(scene.wait(90)))])).toEqual([['travellers'], ['pack']]);
  });

  it.each([
    [2, []],
    [3, [2]],
  ])('send a band of %i only raiders that it outnumbers', async (size, sizes) => {
    const creatures = [person('hostile', from(900), { count: 3 })];
    const scene = (await bandScene({ ...hurried, encounters: { raiders: true }, size, creatures })).wait(20);
    const { sentTo, size: sizeOf } = scene.world.herds;
    expect([...sizeOf.subarray(0, scene.world.totals.herds[0]).filter((_, herd) => sentTo[herd] === 0)]).toEqual(sizes);
  });

  it('spare a band in its camp, one that is away, one that nobody has played, and a world that has none', async () => {
    const home = await bandScene({ ...hurried, settings: { ...hurried.settings, campBuildTime: 1 } });
    home.act('camp', { at: HOME });
    const away = await bandScene({ ...hurried, creatures: [person('member', from(5000), { band: 'unplayed' })] });
    away.step(1, [{ type: 'leave', band: 0 }]);
    const without = await bandScene({ settings: hurried.settings });
    expect([home, away, without].map((scene) => arrivals(scene.wait(60)))).toEqual([0, 1, 0]);
    away.order({ band: 1, do: 'wait' });
    home.order({ do: 'goto', at: from(100) });
    expect([arrivals(home.wait(30)) > 0, arrivals(away.wait(30)) > 1]).toEqual([true, true]);
  });
});
