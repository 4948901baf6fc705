import { describe, expect, it } from 'vitest';
import { stateOfBand } from '../../../workers/queries/standing-orders.ts';
import { FOOT } from '../../../workers/sim/engine/math/units.ts';
import { namesOfBands } from '../../../workers/sim/rules/bands/bands.ts';
import { plainGroup } from '../../../workers/sim/rules/population/place.ts';
import { Role } from '../../../workers/sim/rules/state/tables/codes.ts';
import { reportBand } from '../../../workers/stream/band-report.ts';
import { expectNobodyLostOrDoubled, tightestPair } from '../../support/invariants.ts';
import { apart, at, Scene, seconds } from '../../support/scene.ts';

const member = (name, place, more = {}) => ({
  name,
  species: 'human',
  role: 'member',
  band: 'red',
  at: place,
  ...more,
});
const news = (scene) => scene.eventsOf('band').map(({ status }) => status);
const give = (scene, input) => scene.step(1, [input]).verdicts[0];

describe('a band', () => {
  it('is led by its lowest living member, and after a wipe starts again where it began, with its pet', async () => {
    const pet = { name: 'rex', species: 'dire-wolf', role: 'pet', owner: 'man-1', at: [1010, 1000] };
    const scene = await Scene.of({
      bands: { respawn: '10s' },
      creatures: [pet, member('man', [1000, 1000], { count: 2 })],
    });
    scene.order({ do: 'goto', at: [1200, 1000] });
    scene.run(seconds(25)).kill('man-1');
    expect(stateOfBand(scene.run(1).world, 0).lead).toBe(3);
    scene.kill('man-2');
    expect(scene.run(seconds(9)).order({ do: 'wait' }).code).toBe('no-party');
    expect(stateOfBand(scene.run(seconds(2)).world, 0).creatures.map(({ creature }) => creature)).toEqual([1, 4, 5]);
    expect(news(scene)).toEqual(['new-lead', 'wiped-out', 'started-again']);
    expect(apart(scene.get(4), at([1000, 1000]))).toBeLessThan(1);
    expectNobodyLostOrDoubled(scene.world);
  });

  it('is told that a flying pet is in the party for as long as it can take orders', async () => {
    const pet = { name: 'sky', species: 'teratorn', role: 'pet', owner: 'ana', at: [1280, 1000], altitude: 200 };
    const scene = await Scene.of({ creatures: [member('ana', [1000, 1000]), pet] });
    const { party, creatures } = reportBand(scene.world, { band: 0, fog: 0 });
    expect(party.map(({ name }) => name)).toEqual(['ana', 'sky']);
    expect(creatures.map(({ inParty }) => inParty)).toEqual([true, true]);
    expect(scene.order({ to: ['sky'], do: 'wait' }).status).toBe('accepted');
  });

  it('gives its stray allies to a member who is spawned after a wipe', async () => {
    const pet = { name: 'rex', species: 'dire-wolf', role: 'pet', owner: 'ana', at: [1010, 1000] };
    const scene = await Scene.of({ creatures: [member('ana', [1000, 1000]), pet] });
    const { world } = scene;
    const human = world.creatures.species[scene.row('ana')];
    scene.kill('ana');
    const group = { ...plainGroup(world, human, 1200 * FOOT, 1000 * FOOT), role: Role.Member, band: 0 };
    const [id] = give(scene.run(5), { type: 'spawn', group }).creatures;
    expect(apart(scene.run(seconds(90)).get('rex'), scene.get(id))).toBeLessThan(21);
  });

  async function deserted(bands) {
    const raider = { name: 'foe', species: 'human', role: 'hostile', at: [1200, 1000], fatigue: 1 };
    const scene = await Scene.of({ bands, creatures: [member('ana', [1000, 1000]), raider] });
    scene.step(1, [
      { type: 'join', band: 0 },
      { type: 'join', band: 0 },
      { type: 'leave', band: 0 },
    ]);
    give(scene.run(seconds(20)), { type: 'leave', band: 0 });
    return scene;
  }

  it('makes camp a minute after its last player left, and is left alone until one returns', async () => {
    const scene = await deserted({});
    expect(news(scene.run(seconds(59)))).toEqual([]);
    expect([news(scene.run(seconds(90))), scene.get('foe').target, scene.get('ana').health]).toEqual([
      ['camped'],
      null,
      1,
    ]);
    give(scene, { type: 'join', band: 0 });
    expect([news(scene), scene.get('ana').rule === 'camp']).toEqual([['camped', 'broke-camp'], false]);
  });

  it('stays in danger where offline is stay', async () => {
    const scene = (await deserted({ offline: 'stay' })).run(seconds(120));
    expect([news(scene).includes('camped'), scene.eventsOf('hit').length > 0]).toEqual([false, true]);
  });

  it('does not make camp in a fight', async () => {
    const scene = await Scene.of({
      species: { human: { hitPoints: 10_000 } },
      creatures: [
        member('ana', [1000, 1000]),
        { species: 'human', role: 'hostile', at: [1005, 1000], weapons: ['club'] },
      ],
    });
    give(scene, { type: 'leave', band: 0 });
    expect(news(scene.run(seconds(90)))).toEqual([]);
  });

  it('fights another only where pvp is on', async () => {
    const scene = await Scene.of({
      bands: { pvp: true },
      creatures: [member('ana', [1000, 1000]), member('rival', [1040, 1000], { band: 'blue' })],
    });
    scene.order({ do: 'attack', target: 'rival' });
    expect([scene.run(seconds(3)).get('rival').health < 1, scene.story('rival').includes('attack')]).toEqual([
      true,
      true,
    ]);
  });
});

describe('a running world', () => {
  it('takes a new band beside a herd or another band, which then takes orders', async () => {
    const scene = await Scene.of({ terrain: 'generated', wildlife: 300 });
    const [first, second] = [
      give(scene, { type: 'band', name: 'żółty' }),
      give(scene, { type: 'band', name: 'two', near: 0, members: 2 }),
    ];
    expect([first.creatures.length, second.creatures.length, namesOfBands(scene.world)]).toEqual([
      4,
      2,
      ['żółty', 'two'],
    ]);
    expect(apart(scene.get(first.creatures[0]), scene.get(second.creatures[0]))).toBeLessThan(300);
    expect(give(scene, { type: 'band', name: 'two' }).code).toBe('band-exists');
    give(scene, { type: 'join', band: 1 });
    const start = scene.get(second.creatures[0]);
    scene.order({ band: 1, do: 'goto', at: [start.x + 10, start.z] });
    expect(apart(scene.run(30).get(start.id), start)).toBeGreaterThan(5);
    expectNobodyLostOrDoubled(scene.world);
  });

  it('takes newcomers in the way of movers, up to its capacity, using the rows that carcasses left', async () => {
    const scene = await Scene.of({
      settings: { rotTime: '1s' },
      creatures: [member('ana', [1000, 1000], { heading: 90 })],
    });
    const bison = (x, more) => ({
      type: 'spawn',
      group: { ...plainGroup(scene.world, 0, x * FOOT, 1000 * FOOT), ...more },
    });
    scene.order({ do: 'goto', at: [1100, 1000] });
    give(scene.run(5), bison(1012, { still: true }));
    for (let count = 0; count < 30; count++) expect(tightestPair(scene.run(1).world)).toBeGreaterThanOrEqual(1);

    const room = scene.world.plan.capacity - 2;
    expect(give(scene, bison(9000, { count: room, dead: true })).status).toBe('accepted');
    expect(give(scene, bison(9000, { count: room })).code).toBe('world-full');
    expect(give(scene.run(40), bison(5000, { count: 50 })).creatures.length).toBe(50);
    expectNobodyLostOrDoubled(scene.run(20).world);
  });
});
