import { describe, expect, it } from 'vitest';
import { apart, at, Scene, seconds } from '../support/scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const play = (...creatures) => Scene.of({ creatures });
const hungryWolf = (more = {}) => one('wolf', 'dire-wolf', [1000, 1000], { hungry: true, heading: 90, ...more });

describe('a predator', () => {
  it('leaves prey alone while fed, and hunts once its hunger clock runs out', async () => {
    const scene = await Scene.of({
      species: { 'dire-wolf': { hungryAfter: '10s' } },
      creatures: [one('wolf', 'dire-wolf', [1000, 1000]), one('bait', 'hippidion', [1150, 1000], { still: true })],
    });
    const start = scene
      .run(seconds(12))
      .trace('wolf')
      .findIndex(({ action }) => action === 'hunt');
    expect(start).toBeGreaterThanOrEqual(seconds(9));
    expect(start).toBeLessThanOrEqual(seconds(10));
  });

  it('hunts, kills, eats until full, and grazes', async () => {
    const scene = (await play(hungryWolf(), one('bait', 'hippidion', [1200, 1000], { still: true }))).run(seconds(70));
    expect(scene.story('wolf', 'rule')).toEqual(['prey', 'carcass', 'graze']);
    expect(scene.eventsOf('death', 'bait')).toMatchObject([{ cause: 'predation', by: scene.get('wolf').id }]);
  });

  it('prefers a carcass to prey, walks to it, and eats from within 10 ft', async () => {
    const scene = await play(
      hungryWolf(),
      one('bait', 'hippidion', [1000, 1050], { still: true }),
      one('kill', 'bison', [1140, 1000], { dead: true }),
    );
    scene.run(seconds(10));
    expect(scene.get('wolf').x).toBeCloseTo(1070, 0);
    expect(scene.run(seconds(20)).story('wolf')).toEqual(['eat']);
    expect(apart(scene.get('wolf'), scene.get('kill'))).toBeLessThan(10);
  });

  it('eats a carcass away, and is still hungry if it was too small', async () => {
    const scene = await Scene.of({
      species: { hare: { extends: 'hippidion', meat: 3 } },
      creatures: [hungryWolf(), one('kill', 'hare', [1005, 1000], { dead: true })],
    });
    expect(scene.run(seconds(15)).get('kill')).toBeNull();
    expect(scene.story('wolf')).toEqual(['eat', 'roam']);
  });

  it('hunts only what is in its diet and no bigger than its pack', async () => {
    const meet = async (species, count) =>
      (await play(hungryWolf({ count, spread: 20 }), one('bait', species, [1200, 1000], { still: true }))).get('wolf-1')
        .action;
    expect([await meet('bison', 2), await meet('bison', 3), await meet('smilodon', 5)]).toEqual([
      'roam',
      'hunt',
      'roam',
    ]);
  });

  it('gives up when no longer fresh, and rests', async () => {
    const scene = await Scene.of({
      settings: { breakOffChance: 0 },
      creatures: [hungryWolf({ fatigue: 0.45 }), one('horse', 'hippidion', [1190, 1000], { heading: 90 })],
    });
    expect(scene.run(seconds(30)).story('wolf')).toEqual(['hunt', 'rest']);
    expect(scene.trace('wolf').find(({ action }) => action === 'rest').fatigue).toBeCloseTo(0.5, 2);
  });

  it('roams with its pack toward prey that it scents a mile off', async () => {
    const scene = await play(hungryWolf({ count: 4 }), one('bait', 'hippidion', [1000, 6280], { still: true }));
    scene.run(seconds(60));
    for (const wolf of scene.group('wolf'))
      expect(wolf).toMatchObject({ action: 'roam', z: expect.closeTo(1400, -2.2) });
  });

  it('makes a kill from a herd in some of 20 seeds, and eats it', async () => {
    let meals = 0;
    for (let seed = 1; seed <= 20; seed++) {
      const scene = await Scene.of({
        seed,
        creatures: [
          one('herd', 'hippidion', [10_000, 10_000], { count: 20, spread: 80 }),
          one('pack', 'dire-wolf', [9700, 10_000], { count: 5, spread: 20, hungry: true }),
        ],
      });
      const isFull = (name) => /carcass,graze|carcass,tired/.test(scene.story(name, 'rule').join());
      scene.run(seconds(150));
      if (scene.eventsOf('death').length > 0 && scene.group('pack').some(({ name }) => isFull(name))) meals++;
    }
    expect(meals).toBeGreaterThanOrEqual(4);
    expect(meals).toBeLessThan(16);
  });
});

describe('a grazer', () => {
  const meet = async (species, feet, other = 'smilodon') =>
    (await play(one('me', species, [1000, 1000]), one('it', other, [1000 + feet, 1000], { still: true }))).get('me');

  it('that stands its ground attacks within 50 ft', async () => {
    expect(await meet('bison', 49)).toMatchObject({ action: 'attack', rule: 'target' });
    expect(await meet('bison', 51)).toMatchObject({ rule: 'graze', target: 2 });
  });

  it('that keeps its distance flees within 200 ft', async () => {
    expect(await meet('hippidion', 199)).toMatchObject({ action: 'flee', rule: 'target' });
    expect(await meet('hippidion', 201)).toMatchObject({ rule: 'graze', target: 2 });
  });

  it('tolerates other grazers', async () => {
    expect(await meet('hippidion', 15, 'mammoth')).toMatchObject({ rule: 'graze', target: null });
  });

  it('still sees the threat in a species that it tolerates', async () => {
    const scene = await Scene.of({
      species: { aurochs: { extends: 'bison', tolerates: [] } },
      creatures: [one('me', 'hippidion', [1000, 1000]), one('it', 'aurochs', [1012, 1000], { heading: 270 })],
    });
    expect(scene.run(20).story('me', 'rule')).toContain('close-threat');
  });
});

describe('a guard', () => {
  const guard = (more = {}) => one('guard', 'smilodon', [1000, 1000], { role: 'guard', ...more });

  it('attacks whoever is within 50 ft of its post, taking the one closest to the post', async () => {
    const scene = await play(
      guard({ post: [1030, 1000] }),
      one('near-guard', 'hippidion', [1000, 1025], { still: true }),
      one('near-post', 'hippidion', [1055, 1000], { still: true }),
    );
    expect(scene.get('guard')).toMatchObject({ action: 'attack', target: scene.get('near-post').id });
  });

  it('grazes by its post and leaves alone its own kind, its fellows and anyone outside', async () => {
    const scene = await play(
      guard(),
      one('kin', 'smilodon', [1020, 1000], { still: true }),
      one('fellow', 'dire-wolf', [990, 1000], { role: 'guard', post: [1000, 1000] }),
      one('outside', 'hippidion', [1000, 1052], { still: true }),
    );
    expect(new Set(scene.run(seconds(300)).story('guard'))).toEqual(new Set(['stand', 'wander']));
    expect(Math.max(...scene.trace('guard').map((line) => apart(line, at([1000, 1000]))))).toBeLessThan(50);
  });

  it('returns to its post before it attacks', async () => {
    const scene = await play(guard({ post: [1200, 1000] }), one('it', 'mammoth', [1230, 1000], { still: true }));
    expect(scene.run(seconds(15)).story('guard')).toEqual(['return', 'attack']);
  });

  it('lets one that runs off go', async () => {
    const scene = await play(guard({ heading: 90 }), one('it', 'hippidion', [1040, 1000], { heading: 90 }));
    scene.run(seconds(20));
    expect(scene.story('guard')[0]).toBe('attack');
    expect(Math.max(...scene.trace('guard').map((line) => apart(line, at([1000, 1000]))))).toBeLessThan(55);
  });
});

describe('sight', () => {
  const watcher = one('me', 'bison', [1000, 1000], { still: true });
  const cat = (x, more = {}) => one('cat', 'smilodon', [x, 1000], { still: true, ...more });
  const woodsFrom = (x0, x1) => [{ kind: 'woods', rect: [x0, 900, x1, 1100] }];
  const sees = async (x, cover = []) =>
    (await Scene.of({ cover, creatures: [watcher, cat(x)] })).get('me').target !== null;

  it('reaches 300 ft in the open', async () => {
    expect([await sees(1299), await sees(1301)]).toEqual([true, false]);
  });

  it('reaches 50 ft into cover, and the whole way out of it', async () => {
    const thicket = woodsFrom(1040, 1100);
    expect([await sees(1049, thicket), await sees(1051, thicket), await sees(1299, woodsFrom(900, 1100))]).toEqual([
      true,
      false,
      true,
    ]);
  });

  it('is blocked by a ridge', async () => {
    const over = async (feet) =>
      (await Scene.onGround((x) => (x === 1125 ? feet : 0), { creatures: [watcher, cat(1250)] })).get('me').target;
    expect([await over(3), await over(5)]).toEqual([2, null]);
  });

  it('gives a tie to the lower id', async () => {
    const scene = await play(watcher, cat(1100, { name: 'first' }), cat(900, { name: 'second' }));
    expect(scene.run(30).story('me', 'target')).toEqual([scene.get('first').id]);
  });

  it('drops a target on the very tick that it leaves the range, and finds a new one within a second', async () => {
    const scene = await play(watcher, one('man', 'human', [1290, 1000], { role: 'member', band: 'red', heading: 90 }));
    scene.order({ do: 'goto', at: [1320, 1000] });
    scene.run(seconds(4)).order({ do: 'goto', at: [1200, 1000] });
    scene.run(seconds(6));
    const inRange = scene.trace('man').map(({ x }) => x <= 1300);
    const held = scene.trace('me').map(({ target }) => target !== null);
    expect(held.indexOf(false)).toBe(inRange.indexOf(false));
    expect(held.lastIndexOf(false) - inRange.lastIndexOf(false)).toBeLessThanOrEqual(15);
  });
});
