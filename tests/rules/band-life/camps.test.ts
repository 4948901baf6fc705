import { describe, expect, it } from 'vitest';
import { TICKS_PER_SECOND } from '../../../workers/sim/index.ts';
import { plainGroup } from '../../../workers/sim/rules/population/place.ts';
import { bandScene, from, HOME, person, times } from '../../support/band-life.ts';
import { apart, at } from '../../support/scene.ts';

const rich = (startingMeat, more = {}) => ({ startingMeat, campBuildTime: 2, ...more });
const statuses = (scene) => scene.eventsOf('band').map(({ status }) => status);
const kill = (scene, count) => {
  for (const { creature } of scene.band().creatures.slice(0, count)) scene.kill(creature);
  return scene;
};

async function camped(scenario) {
  const scene = await bandScene(scenario);
  scene.act('camp', { at: HOME });
  return scene.wait(1);
}

describe('a camp', () => {
  it('is built and paid for once by a whole party, stores the meat, and moves with its stores', async () => {
    const scene = await bandScene({ size: 10, settings: rich(200) });
    expect([scene.band().camp, scene.act('camp')]).toEqual([null, times(10, 'finished')]);
    expect(scene.wait(1).band()).toMatchObject({ meat: 20, camp: { meat: 140 }, camping: false });
    expect([scene.act('camp'), scene.act('camp', { at: from(300) })]).toEqual(['has-camp', 'no-meat']);

    scene.order({ do: 'goto', at: from(200) });
    scene.wait(30).step(1, [{ type: 'spawn', group: { ...deadBison(scene), x: 256 * from(210)[0] } }]);
    scene.act('butcher');
    expect(scene.act('camp', { at: from(300) })).toEqual(times(10, 'finished'));
    const { meat, camp } = scene.wait(1).band();
    expect([meat, camp.x, Math.round(camp.meat / 10)]).toEqual([20, from(300)[0], 26]);
    expect(scene.eventsOf('camp').map(({ status }) => status)).toEqual(['built', 'moved']);
  });

  const deadBison = ({ world }) => ({
    ...plainGroup(
      world,
      world.plan.species.findIndex(({ name }) => name === 'bison'),
      0,
      256 * HOME[1],
    ),
    dead: true,
  });

  it('is refused without the meat or firm ground, and two orders for one place build one', async () => {
    expect((await bandScene()).act('camp')).toBe('no-meat');
    const scene = await bandScene({
      settings: rich(100),
      cover: [{ kind: 'water', rect: [...from(50), ...from(90, 40)] }],
    });
    expect(scene.act('camp', { at: from(70, 20) })).toBe('no-ground');
    const orders = ['red-1', 'red-2'].map((name) => ({
      type: 'order',
      band: 0,
      to: [name],
      do: 'act',
      activity: 'camp',
    }));
    const endings = scene.step(1, orders).verdicts.flatMap((verdict) => scene.endingsOf(verdict));
    const { meat, camp } = scene.wait(1).band();
    expect([endings, meat + camp.meat]).toEqual([['finished', 'has-camp'], 60]);
  });

  it('keeps its stores from a thief', async () => {
    const scene = await camped({ settings: rich(140), creatures: [person('thief', from(280))] });
    scene.runUntil(() => scene.band().demand, 600);
    scene.act('give');
    expect(scene.wait(2).band()).toMatchObject({ meat: 20, camp: { meat: 60 } });
  });

  it('heals those in it, and nobody else', async () => {
    const hurt = (name, place, band) => person('member', place, { name, band, health: 0.2 });
    const creatures = [hurt('in', from(30), 'red'), hurt('out', from(200), 'red'), hurt('rival', from(-30), 'blue')];
    const scene = await bandScene({ settings: rich(40), creatures });
    scene.act('camp', { to: ['red-1'] });
    scene.wait(60);
    expect(['in', 'out', 'rival'].map((name) => scene.get(name).health.toFixed(1))).toEqual(['0.7', '0.2', '0.2']);
  });
});

describe('after a wipe', () => {
  it('a band starts again at its camp with half its members and stores, and fewer each time', async () => {
    const scene = await bandScene({ size: 7, settings: rich(260), bands: { respawn: 2 } });
    scene.act('camp', { at: from(500) });
    scene.wait(1).order({ do: 'goto', at: from(900) });
    scene.wait(40);
    const restarts = times(4).map(() => {
      const { meat, camp } = kill(scene, 10).wait(4).band();
      expect(apart(scene.get(scene.band().lead), at(from(500)))).toBeLessThan(20);
      return [scene.members(), meat + camp.meat];
    });
    expect(restarts).toEqual([
      [4, 100],
      [2, 40],
      [1, 10],
      [1, 0],
    ]);
    expect(scene.unbalanced()).toEqual([]);
  });

  it.each([2, 3, 4, 7, 10])('of %i, any that survive are better off than if none had', async (size) => {
    for (const build of [bandScene, camped]) {
      const after = async (dead) => {
        const scene = await build({ size, settings: rich(100), bands: { growth: true, respawn: 2 } });
        const { meat, camp } = kill(scene.wait(2), dead).wait(5).band();
        return { members: scene.members(), meat: meat + (camp?.meat ?? 0) };
      };
      const [wiped, ...survivors] = await Promise.all([size, size - 1, 1].map(after));
      expect(wiped.members).toBeLessThan(size);
      for (const { members, meat } of survivors)
        expect([members >= wiped.members, meat > wiped.meat]).toEqual([true, true]);
    }
  });

  it('a band with no camp, in a world without growth, starts again whole', async () => {
    const scene = await bandScene({ bands: { respawn: 2 } });
    expect(kill(scene.wait(2), 3).wait(5).members()).toBe(1);
    expect([kill(scene, 1).wait(5).members(), scene.band().meat]).toEqual([4, 20]);
  });
});

describe('growth', () => {
  const growing = (meat, more = {}) => ({
    bands: { growth: true },
    settings: rich(meat, { growthPeriod: 5 }),
    ...more,
  });

  it('turns stored meat into members, up to ten', async () => {
    const scene = (await camped(growing(1000))).wait(60);
    expect([scene.members(), scene.band().camp.meat, scene.unbalanced()]).toEqual([10, 1000 - 40 - 20 - 6 * 100, []]);
    expect(scene.eventsOf('joined').map(({ cause }) => cause)).toEqual(times(6, 'growth'));
  });

  it('needs the rule, a camp, the price, and the lead at home', async () => {
    const out = await camped({ ...growing(1000), settings: rich(1000, { growthPeriod: 15 }) });
    out.order({ do: 'goto', at: from(100) });
    const others = [camped(growing(1000, { bands: {} })), bandScene(growing(1000)), camped(growing(159))];
    expect([out, ...(await Promise.all(others))].map((scene) => scene.wait(30).members())).toEqual(times(4, 4));
    out.order({ do: 'goto', at: HOME });
    expect(out.wait(10).members()).toBe(5);
  });
});

describe('upkeep', () => {
  it('has each member eat, and heal at a quarter of the rate when the meat is gone, until there is more', async () => {
    const creatures = [
      person('member', from(20), { name: 'hurt', band: 'red', health: 0.1 }),
      { species: 'bison', dead: true, at: from(-30) },
    ];
    const scene = await bandScene({
      bands: { upkeep: true },
      settings: { mealPeriod: 10, startingMeat: 12, healTime: 200 },
      creatures,
    });
    const healedIn = (time) => -scene.get('hurt').health + scene.wait(time).get('hurt').health;
    expect([healedIn(24).toFixed(2), scene.band().meat, scene.band().hungry]).toEqual(['0.12', 2, false]);
    expect([scene.wait(8).band().hungry, healedIn(24).toFixed(2)]).toEqual([true, '0.03']);
    scene.act('butcher');
    expect([scene.wait(1).band().hungry, statuses(scene)]).toEqual([false, ['hungry', 'fed']]);
  });

  it('costs nothing unless the scenario asks for it', async () => {
    expect((await bandScene({ settings: { mealPeriod: 1 } })).wait(5).band().meat).toBe(20);
  });
});

it.each(['safe', 'stay'])('a band that is away for a day loses nothing, with offline: %s', async (offline) => {
  // The periods are short, so that 100 s hold several of each.
  const periods = { mealPeriod: 5, growthPeriod: 20, encounterPeriod: 20, hoardLife: 5, campTime: 1 };
  const scene = await camped({
    bands: { upkeep: true, growth: true, offline },
    encounters: true,
    hoards: true,
    settings: rich(400, { ...periods, talkTime: 1 }),
    creatures: [person('neutral', from(15), { home: from(15) }), person('guard', from(3000), { name: 'guard' })],
  });
  scene.act('talk');
  scene.order({ do: 'goto', at: from(-70) });
  scene
    .wait(8)
    .kill('guard')
    .step(1, [{ type: 'leave', band: 0 }]);
  const held = () => {
    const { meat, camp, quests, hungry, creatures } = scene.band();
    return { meat, camp, quests, hungry, members: creatures.map(({ creature, health }) => [creature, health]) };
  };
  const before = held();
  expect(before.quests).toHaveLength(1);
  scene.wait(100);
  // Nothing is caught up on by the clock, either.
  scene.world.totals.tick[0] += 86_400 * TICKS_PER_SECOND;
  scene.wait(11).step(1, [{ type: 'join', band: 0 }]);
  expect(held()).toEqual(before);
  expect(scene.wait(6).band().meat).toBeLessThan(before.meat);
});
