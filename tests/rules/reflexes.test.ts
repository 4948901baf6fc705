import { describe, expect, it } from 'vitest';
import { Watchdog } from '../../workers/queries/watchdog.ts';
import { Flag } from '../../workers/sim/rules/state/tables/codes.ts';
import { apart, Scene, seconds } from '../support/scene.ts';

const wolf = (place, more = {}) => ({ name: 'wolf', species: 'dire-wolf', at: place, ...more });
const horse = (place, more = {}) => ({ name: 'horse', species: 'hippidion', at: place, ...more });
const bull = (place, more = {}) => ({ name: 'bull', species: 'bison', at: place, ...more });
const man = (place, more = {}) => ({ name: 'man', species: 'human', role: 'member', band: 'red', at: place, ...more });
const play = (...creatures) => Scene.of({ creatures });
const cornering = (more = {}) =>
  play(horse([12, 12], { heading: 315, ...more }), wolf([90, 90], { hungry: true, heading: 315 }));

/** As a bump leaves it. */
function setRecovering(scene, name) {
  const { flags, recoverLeft } = scene.world.creatures;
  flags[scene.row(name)] |= Flag.Recovering;
  recoverLeft[scene.row(name)] = 15;
}

describe('exhausted', () => {
  it('rests from full fatigue to under nine tenths, and then takes up the hunt that it broke off', async () => {
    const scene = await play(wolf([1000, 1000], { hungry: true, fatigue: 1 }), horse([1020, 1000], { still: true }));
    scene.run(1500);
    const lines = scene.trace('wolf');
    const up = lines.findIndex(({ rule }) => rule !== 'exhausted');
    expect(up).toBe(Math.floor(10_000 / 7));
    expect(apart(lines[0], lines[up - 1])).toBe(0);
    expect(scene.story('wolf')).toEqual(['rest', 'hunt']);
  });

  it('outranks being cornered', async () => {
    const scene = await cornering();
    expect(scene.runUntil(() => scene.get('horse').rule === 'cornered', seconds(10))).toBe(true);
    scene.world.creatures.fatigue[scene.row('horse')] = 100_007;
    expect(scene.run(1).get('horse')).toMatchObject({ rule: 'exhausted', action: 'rest' });
  });
});

describe('cornered', () => {
  it('turns on its hunter once it is blocked and the hunter is near, and not before', async () => {
    const scene = (await cornering()).run(seconds(9));
    const atBay = scene.trace('horse').find(({ rule }) => rule === 'cornered');
    expect(atBay.action).toBe('attack');
    expect(apart(atBay, scene.trace('wolf')[atBay.tick - 1])).toBeLessThanOrEqual(20);
    expect(scene.story('horse').slice(0, 2)).toEqual(['flee', 'recover']);
    expect(scene.eventsOf('hit', 'wolf').length).toBeGreaterThan(0);
  });

  it('outranks recovering', async () => {
    const scene = await cornering();
    scene.runUntil(() => scene.get('horse').rule === 'cornered', seconds(10));
    setRecovering(scene, 'horse');
    expect(scene.run(1).get('horse').rule).toBe('cornered');
  });

  it('outranks being half dead', async () => {
    const scene = (await cornering({ health: 0.45 })).run(seconds(5));
    expect(scene.story('horse', 'rule')).toEqual(expect.arrayContaining(['half-dead', 'cornered']));
  });
});

describe('recovering', () => {
  it('goes aside for a second after a bump, and then carries on', async () => {
    const scene = await play(
      man([1000, 1000], { heading: 90 }),
      man([1003, 1000], { name: 'other', band: 'blue', heading: 270 }),
    );
    // They set off for the same spot in the same tick, so neither can have seen it coming.
    Object.assign(scene.world.settings, { avoidRange: 0, avoidTime: 0 });
    scene.step(1, [
      { type: 'order', band: 0, to: 'all', do: 'goto', at: [1100, 1000] },
      { type: 'order', band: 1, to: 'all', do: 'goto', at: [900, 1000] },
    ]);
    scene.run(seconds(15));
    expect(scene.story('man')).toEqual(['goto', 'recover', 'goto', 'stand']);
    const recovery = scene.trace('man').filter(({ rule }) => rule === 'recovering');
    expect(recovery.length).toBeGreaterThanOrEqual(15);
    expect(recovery.length).toBeLessThan(25);
    expect(scene.statuses('man')).toEqual(['accepted', 'suspended', 'resumed', 'done']);
  });

  it('outranks being half dead', async () => {
    const scene = (await play(horse([1000, 1000], { health: 0.4 }), wolf([1100, 1000], { hungry: true }))).run(20);
    expect(scene.get('horse').rule).toBe('half-dead');
    setRecovering(scene, 'horse');
    expect(scene.run(50).story('horse', 'rule').slice(-3)).toEqual(['half-dead', 'recovering', 'half-dead']);
  });
});

describe('half-dead', () => {
  it('makes even a bison flee, where a healthier one attacks', async () => {
    const meet = async (health) =>
      (await play(bull([1000, 1000], { health }), wolf([1015, 1000], { still: true }))).run(2).get('bull');
    expect(await meet(0.5)).toMatchObject({ rule: 'half-dead', action: 'flee' });
    expect(await meet(0.51)).toMatchObject({ rule: 'close-threat', action: 'attack' });
  });

  it('does nothing without a threat', async () => {
    const scene = await play(bull([1000, 1000], { health: 0.3 }), wolf([1200, 1000], { still: true }));
    expect(scene.run(30).story('bull', 'rule')).toEqual(['graze']);
  });

  it('yields to an unfinished goto', async () => {
    const scene = await play(man([1000, 1000], { health: 0.4, heading: 90 }), bull([1030, 1045], { fatigue: 0.6 }));
    scene.order({ do: 'goto', at: [1300, 1000] });
    scene.run(seconds(6));
    expect(scene.story('bull')).toContain('attack');
    expect(scene.story('man')).toEqual(['goto']);
  });
});

describe('close-threat', () => {
  it('starts at 20 ft', async () => {
    const meet = async (feet) =>
      (await play(wolf([1000, 1000]), bull([1000 + feet, 1000], { still: true }))).get('wolf').rule;
    expect([await meet(19.9), await meet(20.1)]).toEqual(['close-threat', 'graze']);
  });

  it('flees the stronger and attacks the weaker', async () => {
    const meet = async (other) =>
      (await play(wolf([1000, 1000]), other([1015, 1000], { still: true }))).get('wolf').action;
    expect([await meet(bull), await meet(horse)]).toEqual(['flee', 'attack']);
  });

  it('counts packmates within 100 ft toward strength', async () => {
    const meet = async (spread) =>
      (await play(wolf([1000, 1000], { count: 4, spread }), bull([1015, 1000], { still: true }))).get('wolf-1').action;
    expect([await meet(90), await meet(190)]).toEqual(['attack', 'flee']);
  });

  it('goes by temperament for grazers, whatever their strength', async () => {
    const weak = await play(horse([1000, 1000]), wolf([1015, 1000], { still: true, health: 0.1 }));
    expect(weak.get('horse')).toMatchObject({ rule: 'close-threat', action: 'flee' });
    const strong = await play(bull([1000, 1000]), wolf([1015, 1000], { still: true, count: 9, spread: 8 }));
    expect(strong.get('bull')).toMatchObject({ rule: 'close-threat', action: 'attack' });
  });

  it('outranks a hunt, which goes on afterwards', async () => {
    const scene = await play(wolf([1000, 1000], { hungry: true, heading: 90 }), horse([1150, 1000], { still: true }), {
      species: 'mammoth',
      at: [1100, 1014],
      heading: 300,
    });
    const rules = scene.run(seconds(25)).story('wolf', 'rule');
    expect(rules.slice(0, 3)).toEqual(['prey', 'close-threat', 'prey']);
  });
});

describe('a flight', () => {
  it('lasts three seconds even if the danger is gone at once', async () => {
    const scene = await play(horse([1000, 1000], { heading: 270 }), wolf([1199, 1000], { still: true }));
    scene.run(2);
    scene.world.creatures.lift[scene.row('wolf')] = -100 * 256;
    scene.run(seconds(5));
    expect(scene.trace('horse')[3].target).toBeNull();
    expect(scene.trace('horse').filter(({ action }) => action === 'flee').length).toBe(seconds(3) - 1);
  });
});

describe.each([5.5, 8, 14])('one that flees into a dead end %d ft wide', (width) => {
  const deadEnd = (other) =>
    Scene.of({
      walls: [{ rect: [width, 0, width + 4, 300] }],
      creatures: [horse([width / 2, 10]), other],
    });

  it('is cornered when its hunter comes close', async () => {
    const scene = await deadEnd(wolf([width / 2, 190], { hungry: true }));
    expect(scene.run(seconds(12)).story('horse', 'rule')).toContain('cornered');
  });

  it('cowers between tries, and does not flip, while a thrower keeps its distance', async () => {
    const scene = await deadEnd(man([width / 2, 40], { weapons: ['rock'] }));
    scene.world.settings.rockDamage = 0;
    scene.order({ do: 'attack', target: 'horse' });
    const watchdog = new Watchdog(scene.world);
    while (scene.run(1).world.tick < seconds(30)) watchdog.observe();
    const trace = scene.trace('horse');
    const isStill = (line, tick) =>
      tick > 0 && line.heading === trace[tick - 1].heading && apart(line, trace[tick - 1]) === 0;
    expect(trace.filter((line, tick) => line.action === 'flee' && isStill(line, tick)).length).toBeGreaterThan(
      seconds(3),
    );
    expect(watchdog.alarms.filter(({ kind }) => kind === 'flipping')).toEqual([]);
  });
});
