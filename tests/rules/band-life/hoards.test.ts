import { describe, expect, it } from 'vitest';
import { bandScene, from, person, times } from '../../support/band-life.ts';

const guard = (name, place) => person('guard', place, { name, weapons: ['club'] });
const villager = person('neutral', from(30), { name: 'elder', home: from(30) });
const questsOf = (scene) => scene.eventsOf('quest').map(({ status, quest }) => `${status} ${quest}`);

describe('hoards and quests', () => {
  it('a whole party hears of the nearest hoard, fights its guard, loots it once, and finds it empty next', async () => {
    const creatures = [villager, guard('far', from(-3000)), guard('near', from(900))];
    const scene = await bandScene({ size: 10, hoards: true, creatures });
    expect([scene.act('loot'), scene.band().hoards]).toEqual(['no-hoard', []]);
    expect([scene.act('talk'), scene.act('talk')]).toEqual([times(10, 'finished'), times(10, 'finished')]);
    const [x, z] = from(900);
    expect(scene.band().quests).toEqual([{ id: 'h2', x, z, guards: 'human' }]);

    expect(scene.act('loot')).toContain('danger');
    expect(scene.wait(20).get('near').alive).toBe(false);
    expect(scene.band().hoards).toEqual([{ id: 'h2', x, z, meat: 120 }]);
    expect(scene.act('loot')).toEqual(times(10, 'finished'));
    expect(scene.band()).toMatchObject({ meat: 140, quests: [], hoards: [{ meat: 0 }] });
    expect(scene.eventsOf('looted')).toMatchObject([{ band: 'red', hoard: 'h2', meat: 120 }]);
    expect(questsOf(scene)).toEqual(['given h2', 'done h2']);
    expect(scene.act('loot', { to: ['red-1'] })).toEqual(['hoard-empty']);

    // An empty hoard is not worth telling of.
    scene.act('talk', { target: 'elder', seesAll: true });
    expect(scene.band().quests).toMatchObject([{ id: 'h1' }]);
  });

  it('a hoard refills, is gone some time after its guards, and stays for a band that is after it', async () => {
    const settings = { hoardRefillTime: 100, hoardLife: 150 };
    const scene = await bandScene({
      hoards: true,
      settings,
      creatures: [guard('a', from(200)), guard('b', from(-280)), villager],
    });
    scene
      .kill('a')
      .kill('b')
      .act('loot', { at: from(190) });
    const meat = () => scene.band().hoards.map((hoard) => hoard.meat);
    expect([meat(), scene.wait(50) && meat()]).toEqual([[0], [60]]);
    scene.act('talk');
    expect(scene.wait(20) && meat()[0]).toBeGreaterThan(100);
    expect(scene.wait(60).band()).toMatchObject({ hoards: [{ id: 'h1', meat: 120 }], quests: [{ id: 'h1' }] });
    expect(scene.world.totals.hoards[0]).toBe(1);
  });

  it('a hoard out of sight cannot be found by pointing, and one in cover is seen only from close by', async () => {
    const scene = await bandScene({
      hoards: true,
      cover: [{ kind: 'tall-grass', rect: [...from(150, -50), ...from(250, 50)] }],
      creatures: [guard('hidden', from(200)), guard('far', from(2000))],
    });
    const codes = [from(200), from(2000), from(5000)].map((at) => scene.act('loot', { at }));
    expect([codes, scene.band().hoards]).toEqual([times(3, 'no-hoard'), []]);
  });

  it('there are none until they are turned on, and none again once they are turned off', async () => {
    const scene = await bandScene({ creatures: [villager, { species: 'dire-wolf', role: 'guard', at: from(250) }] });
    const known = (hoards) => {
      scene.step(1, [{ type: 'settings', settings: {}, bandRules: { hoards } }]);
      scene.act('talk');
      return [scene.band().hoards.length, scene.band().quests.map(({ guards }) => guards)];
    };
    expect([undefined, true, false].map(known)).toEqual([
      [0, []],
      [1, ['dire-wolf']],
      [0, []],
    ]);
  });
});
