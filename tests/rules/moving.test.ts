import { describe, expect, it } from 'vitest';
import { tightestPair } from '../support/invariants.ts';
import { apart, at, Scene, seconds, speedOf } from '../support/scene.ts';

const man = (place, more = {}) => ({ name: 'man', species: 'human', role: 'member', band: 'red', at: place, ...more });
const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const play = (...creatures) => Scene.of({ creatures });

describe('moving', () => {
  it('turns the short way at its turn rate, and goes once facing', async () => {
    const scene = await play(
      one('me', 'mammoth', [1000, 1000], { heading: 10 }),
      one('it', 'smilodon', [960, 1000], { still: true }),
    );
    const trace = scene.run(30).trace('me');
    expect(trace.slice(0, 4).map(({ heading }) => Math.round(heading))).toEqual([6, 2, 358, 354]);
    expect(trace.find((line) => apart(line, at([1000, 1000])) > 0).heading).toBeCloseTo(298, 0);
  });

  it('sprints while fresh and then runs, at the cost in fatigue of each', async () => {
    const scene = await play(
      one('me', 'hippidion', [1000, 1000], { heading: 90, fatigue: 0.49 }),
      one('it', 'smilodon', [960, 1000], { still: true }),
    );
    const trace = scene.run(60).trace('me');
    const cost = (from) => Math.round((trace[from + 1].fatigue - trace[from].fatigue) * 100_000);
    expect([speedOf(trace, 0, 10), speedOf(trace, 30, 50)]).toEqual([expect.closeTo(24, 0), expect.closeTo(12, 0)]);
    expect([cost(3), cost(40)]).toEqual([64, 4]);
  });

  it('rests early when nothing is urgent', async () => {
    const scene = (await play(one('me', 'bison', [1000, 1000], { fatigue: 0.35 }))).run(seconds(260));
    expect(scene.story('me', 'rule')).toEqual(['tired', 'graze']);
  });

  it('goes round a living body, and straight over a carcass', async () => {
    const detour = async (more) => {
      const scene = await play(man([1000, 1000], { heading: 90 }), one('it', 'mammoth', [1050, 1000], more));
      scene.order({ do: 'goto', at: [1100, 1000] });
      expect(scene.run(seconds(15)).statuses('man')).toEqual(['accepted', 'done']);
      return Math.max(...scene.trace('man').map(({ z }) => Math.abs(z - 1000)));
    };
    expect(await detour({ still: true })).toBeGreaterThanOrEqual(7);
    expect(await detour({ dead: true })).toBe(0);
  });

  it('climbs 40 degrees, following the ground, but not 50', async () => {
    const climb = async (degrees) => {
      const slope = (x) => Math.max(0, Math.min(x - 1025, 200)) * Math.tan((degrees * Math.PI) / 180);
      const scene = await Scene.onGround(slope, { creatures: [man([1000, 1000])] });
      scene.order({ do: 'goto', at: [1125, 1000] });
      return Math.max(
        ...scene
          .run(seconds(20))
          .trace('man')
          .map(({ y }) => y),
      );
    };
    expect([await climb(40), await climb(50)]).toEqual([expect.closeTo(83.7, 0), 0]);
  });

  it.each([2, 6, 12])('eases %i bodies on one spot apart within a second', async (count) => {
    const scene = await play(...Array.from({ length: count }, () => ({ species: 'bison', at: [1000, 1000] })));
    expect(tightestPair(scene.run(15).world)).toBeGreaterThan(0.5);
    expect(tightestPair(scene.run(60).world)).toBeGreaterThan(0.99);
  });
});

describe('a strike', () => {
  it('lands after its wind-up, once a second, from no nearer than touching', async () => {
    const scene = await play(
      one('me', 'bison', [1000, 1000], { heading: 90 }),
      one('it', 'smilodon', [1006, 1000], { still: true }),
    );
    scene.run(50);
    expect(scene.eventsOf('hit').map(({ tick, damage }) => [tick, damage])).toEqual(
      [6, 21, 36].map((tick) => [tick, 25]),
    );
    expect(apart(scene.get('me'), scene.get('it'))).toBeGreaterThanOrEqual(5);
  });

  it('lands together with the others of its tick, so two can kill each other', async () => {
    const scene = await Scene.of({
      species: { aurochs: { extends: 'bison', damage: 300, tolerates: [] }, wisent: { extends: 'aurochs' } },
      creatures: [
        one('a', 'aurochs', [1000, 1000], { heading: 90 }),
        one('b', 'wisent', [1040, 1000], { heading: 270 }),
      ],
    });
    const deaths = scene.run(seconds(5)).eventsOf('death');
    expect(deaths.map(({ tick }) => tick)).toEqual([deaths[0].tick, deaths[0].tick]);
  });

  it('is not made on the dead, who rot away', async () => {
    const scene = await Scene.of({
      settings: { rotTime: '20s' },
      creatures: [one('me', 'mammoth', [1000, 1000]), one('it', 'dire-wolf', [1020, 1000], { still: true })],
    });
    scene.run(seconds(30));
    expect(scene.eventsOf('hit').length).toBe(2);
    expect(scene.trace('it').filter(({ alive }) => !alive).length / 15).toBeCloseTo(20, -0.5);
    expect(scene.get('it')).toBeNull();
  });

  it('leaves a wound that heals slowly', async () => {
    const scene = (await play(one('me', 'bison', [1000, 1000], { health: 0.5 }))).run(seconds(180));
    expect(scene.get('me').health).toBeCloseTo(0.6, 2);
  });
});

describe('goto', () => {
  it('runs to the point, comes to rest on it, and holds there', async () => {
    const scene = await play(man([1000, 1000], { heading: 90 }));
    expect(scene.order({ do: 'goto', at: [1100, 1000] })).toMatchObject({ status: 'accepted' });
    const trace = scene.run(seconds(20)).trace('man');
    expect(speedOf(trace, 10, 100)).toBeCloseTo(10, 0);
    expect(scene.story('man')).toEqual(['goto', 'stand']);
    expect(apart(trace.at(-1), at([1100, 1000]))).toBeLessThanOrEqual(0.5);
    expect(Math.max(...trace.map(({ x }) => x))).toBeLessThanOrEqual(1100);
  });

  it('brings a whole band to rest round one point', async () => {
    const scene = await play(man([1000, 1000], { count: 10 }));
    scene.order({ do: 'goto', at: [1100, 1050] });
    for (const member of scene.run(seconds(25)).group('man')) {
      expect(scene.statuses(member.name).at(-1)).toBe('done');
      expect(apart(member, at([1100, 1050]))).toBeLessThan(10);
      expect(speedOf(scene.trace(member.name), 300, 370)).toBe(0);
    }
  });

  it('is replaced by a newer one', async () => {
    const scene = await play(man([1000, 1000]));
    scene.order({ do: 'goto', at: [1500, 1000] });
    scene.order({ do: 'goto', at: [990, 1000] });
    expect(scene.run(seconds(5)).statuses('man')).toEqual(['accepted', 'replaced', 'accepted', 'done']);
  });

  it.each([
    [{ at: [-1, 5] }, 'outside-world'],
    [{ at: [Number.NaN, 5] }, 'outside-world'],
    [{}, 'needs-point'],
    [{ at: [5, 5], to: ['far'] }, 'out-of-range'],
    [{ at: [5, 5], to: ['rival'] }, 'unknown-creature'],
    [{ at: [5, 5], do: 'dance' }, 'unknown-order'],
  ])('rejects %j as %s', async (order, code) => {
    const scene = await play(
      man([1000, 1000]),
      man([1301, 1000], { name: 'far' }),
      man([1010, 1000], { name: 'rival', band: 'blue' }),
    );
    expect(scene.order({ do: 'goto', ...order })).toMatchObject({ status: 'rejected', code });
  });

  it('goes to the next member when the lead has died', async () => {
    const scene = await play(
      man([1000, 1000], { health: 0.1, fatigue: 1 }),
      man([1400, 1000], { name: 'heir' }),
      one('it', 'bison', [1010, 1000]),
    );
    expect(scene.run(seconds(4)).get('man').alive).toBe(false);
    expect(scene.order({ do: 'goto', at: [1500, 1000] }).creatures).toEqual([scene.get('heir').id]);
  });
});
