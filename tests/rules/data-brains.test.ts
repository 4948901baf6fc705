import { describe, expect, it } from 'vitest';
import { readPostedBrain } from '../../services/http/routes/brains.ts';
import { SHIPPED_AS_DATA } from '../../services/scenario/brains/shipped-as-data.ts';
import { explainCreature } from '../../workers/queries/explain.ts';
import { apart, at, Scene, seconds } from '../support/scene.ts';

/** One animal called `me`, at [1000, 1000], with those rules. */
function sceneWith(rules, others = [], { me = {}, like = 'predator', ...more } = {}) {
  return Scene.of({
    brains: { own: { like, rules } },
    species: { beast: { extends: 'dire-wolf', brain: 'own', tolerates: ['bison', 'hippidion'] } },
    creatures: [{ name: 'me', species: 'beast', at: [1000, 1000], ...me }, ...others],
    ...more,
  });
}
const statue = (name, species, place, more = {}) => ({ name, species, at: place, still: true, ...more });
const replace = (scene, name, body) =>
  scene.step(1, [{ type: 'brain', plan: readPostedBrain(scene.world, name, body) }]);

describe('the scavengers', () => {
  it('shy from a person, trail the pack, and eat from its kill', async () => {
    const scene = (await Scene.shipped('scavengers')).run(seconds(90));
    const [kill] = scene.eventsOf('death');
    const wolves = scene.group('wolf');
    expect([kill.species, wolves.some(({ id }) => id === kill.by)]).toEqual(['hippidion', true]);
    const trace = scene.trace('jackal-1');
    const rules = scene.story('jackal-1', 'rule').filter((rule) => ['shy', 'trail', 'feast'].includes(rule));
    expect([...new Set(rules)]).toEqual(['shy', 'trail', 'feast']);
    expect(scene.story('jackal-1')).not.toContain('hunt');

    const lastShy = trace.findLast(({ rule, tick }) => rule === 'shy' && tick < kill.tick);
    expect(apart(lastShy, scene.get('ana'))).toBeGreaterThan(60);
    const gaps = trace.flatMap((line, index) =>
      line.rule === 'trail' ? Math.min(...wolves.map(({ name }) => apart(line, scene.trace(name)[index]))) : [],
    );
    expect(gaps.length).toBeGreaterThan(seconds(3));
    const atMeal = trace.filter(({ rule }) => rule === 'feast').at(-1);
    expect(apart(atMeal, kill)).toBeLessThan(10);
    expect(explainCreature(scene.world, 'jackal-1').why.flags).not.toContain('hunting');
  });
});

describe('the shipped brains written as data', () => {
  const OWNERS = {
    predator: ['dire-wolf', 'teratorn'],
    'keeps-its-distance': ['hippidion', 'crane'],
    'stands-its-ground': ['bison', 'swan'],
  };
  const creatures = [
    { name: 'wolf', species: 'dire-wolf', count: 4, at: [900, 1000], hungry: true },
    { name: 'weary', species: 'dire-wolf', at: [5000, 5000], hungry: true, fatigue: 0.8 },
    { name: 'lone', species: 'dire-wolf', at: [7000, 5000], hungry: true },
    { name: 'bird', species: 'teratorn', at: [2000, 800], hungry: true },
    { name: 'crane', species: 'crane', count: 4, at: [2000, 1000] },
    { name: 'horse', species: 'hippidion', count: 12, at: [1150, 1000], spread: 120, health: 0.7, fatigue: 0.5 },
    { name: 'bison', species: 'bison', count: 3, at: [3000, 1000] },
    { name: 'swan', species: 'swan', count: 2, at: [3000, 1100] },
    { name: 'ana', species: 'human', role: 'member', band: 'red', at: [3000, 1045] },
  ];

  it('give the same trace and hash, on every line', async () => {
    const brains = Object.fromEntries(Object.entries(SHIPPED_AS_DATA).map(([name, brain]) => [`my-${name}`, brain]));
    const species = Object.fromEntries(
      Object.entries(OWNERS).flatMap(([brain, names]) => names.map((name) => [name, { brain: `my-${brain}` }])),
    );
    const [shipped, written] = [await Scene.of({ creatures }), await Scene.of({ creatures, brains, species })];
    const traces = [shipped, written].map((scene) => scene.step(seconds(50)).trace);
    expect(traces[1].find((line, index) => JSON.stringify(line) !== JSON.stringify(traces[0][index]))).toBeUndefined();
    expect(written.hash).toBe(shipped.hash);
    expect(explainCreature(written.world, 'weary').why.brain).toBe('my-predator');
    const seen = new Set(traces[1].map(({ rule, action }) => `${rule} ${action}`));
    const lines = [
      'carcass eat',
      'prey hunt',
      'tired rest',
      'hunting roam',
      'target flee',
      'alarm flee',
      'target attack',
    ];
    expect(lines.filter((line) => !seen.has(line))).toEqual([]);
  });
});

describe('conditions', () => {
  const WOODS = { cover: [{ kind: 'woods', rect: [900, 900, 1100, 1100] }] };
  const shrineAt = (x) => ({ zones: [{ name: 'shrine', rect: [x, 900, x + 200, 1100] }] });
  const horse = [statue('horse', 'hippidion', [1100, 1000])];
  const person = (x) => [statue('guard', 'human', [x, 1000], { role: 'guard' })];
  it.each([
    ['hungry', [[], { me: { hungry: true } }], [[]]],
    ['tired', [[], { me: { fatigue: 0.85 } }], [[]]],
    ['sees-carcass', [[{ species: 'bison', dead: true, at: [1100, 1000] }], { me: { hungry: true } }], [[]]],
    ['sees-prey', [horse, { me: { hungry: true } }], [person(1100)]],
    ['has-target', [person(1100)], [[]]],
    ['too-close', [person(1150)], [person(1280)]],
    ['encroached', [person(1040)], [person(1100)]],
    [{ 'health-under': 0.5 }, [[], { me: { health: 0.4 } }], [[], { me: { health: 0.7 } }]],
    [{ sees: 'hippidion' }, [horse], [horse, { walls: [{ rect: [1050, 800, 1054, 1200], height: 12 }] }]],
    [{ sees: 'guard', within: 60 }, [person(1050)], [person(1090)]],
    [{ in: 'woods' }, [[], WOODS], [[]]],
    [{ in: 'shrine' }, [[], shrineAt(900)], [[], shrineAt(1020)]],
  ])('%j holds when it should, and its negation when it does not', async (condition, holding, failing) => {
    const ruleIn = async (when, setting) =>
      (
        await sceneWith(
          [
            { rule: 'yes', when: [when], do: 'stand' },
            { rule: 'no', do: 'stand' },
          ],
          ...setting,
        )
      )
        .run(20)
        .get('me').rule;
    const asked = [condition, { not: condition }].flatMap((when) => [ruleIn(when, holding), ruleIn(when, failing)]);
    expect(await Promise.all(asked)).toEqual(['yes', 'no', 'no', 'yes']);
  });

  it('a season begins on its very tick', async () => {
    const rules = [{ rule: 'summer', when: [{ season: 'summer' }], do: 'rest' }, { do: 'stand' }];
    const scene = (await sceneWith(rules, [], { ecology: { year: 61 } })).run(seconds(32));
    const ticks = scene.trace('me').flatMap(({ rule, tick }) => (rule === 'summer' ? tick : []));
    expect([ticks[0], ticks.at(-1)]).toEqual([229, 457]);
  });

  it('only the young are young', async () => {
    const species = { beast: { extends: 'bison', brain: 'own', births: 100, crowd: 100_000, grownAt: 1 } };
    const rules = [{ rule: 'calf', when: ['young'], do: 'stand' }, { do: 'graze' }];
    const more = { like: 'stands-its-ground', species, ecology: { year: 60 }, me: { count: 6 } };
    const scene = (await sceneWith(rules, [], more)).run(seconds(25));
    const [birth] = scene.eventsOf('birth');
    expect(scene.get(birth.creature).rule).toBe('calf');
    expect(scene.story('me-1', 'rule')).not.toContain('calf');
  });
});

describe('actions', () => {
  const WALL = { walls: [{ rect: [1040, 960, 1044, 1040], height: 3 }] };

  it('follows the closest at its distance, and settles there without dithering', async () => {
    const others = [statue('near', 'bison', [1200, 1000]), statue('far', 'bison', [750, 1000])];
    const scene = await sceneWith([{ when: [{ sees: 'bison' }], do: 'follow', at: 80 }, { do: 'stand' }], others);
    scene.run(seconds(20));
    expect(apart(scene.get('me'), scene.get('near'))).toBeCloseTo(80, -0.7);
    expect(scene.story('me')).toEqual(['follow']);
  });

  it('attacks whom it sees, though it tolerates them', async () => {
    const rules = [{ when: [{ sees: 'hippidion' }], do: 'attack' }, { do: 'stand' }];
    const scene = (await sceneWith(rules, [statue('horse', 'hippidion', [1100, 1000])])).run(seconds(15));
    expect([scene.get('horse').alive, scene.get('me').rule]).toEqual([false, 'stand']);
  });

  it('turns back at the edge of a zone, and wanders on inside it', async () => {
    const rules = [{ rule: 'back', when: [{ not: { in: 'pen' } }], do: 'goto', at: [1000, 1000] }, { do: 'roam' }];
    const scene = (await sceneWith(rules, [], { zones: [{ name: 'pen', rect: [950, 950, 1050, 1050] }] })).run(
      seconds(40),
    );
    expect(Math.max(...scene.trace('me').map((line) => apart(line, at([1000, 1000]))))).toBeLessThan(80);
    expect(scene.story('me', 'rule').slice(0, 3)).toEqual(['roam', 'back', 'roam']);
    expect(scene.story('me', 'rule').length).toBeLessThan(25);
  });

  it('does not act on nobody', async () => {
    const rules = ['attack', 'flee', 'eat'].map((action) => ({ do: action }));
    const scene = (await sceneWith([...rules, { do: 'rest' }], [], { me: { hungry: true } })).run(20);
    expect(scene.story('me', 'rule')).toEqual(['rest']);
  });

  it.each([1, 8])('takes %i round a wall to a point, to stay', async (count) => {
    const me = count > 1 ? { count } : {};
    const scene = (await sceneWith([{ do: 'goto', at: [1150, 1000] }], [], { ...WALL, me })).run(seconds(50));
    for (const one of count > 1 ? scene.group('me') : [scene.get('me')])
      expect([one.action, apart(one, at([1150, 1000])) < 26]).toEqual(['stand', true]);
  });

  it('patrols its points in order, twice over, and leaves out one that it cannot reach', async () => {
    const points = [
      [1060, 1000],
      [1200, 1200],
      [1060, 1060],
      [1000, 1060],
    ];
    const pen = [
      [1180, 1180, 1220, 1184],
      [1180, 1216, 1220, 1220],
      [1180, 1180, 1184, 1220],
      [1216, 1180, 1220, 1220],
    ];
    const walls = pen.map((rect) => ({ rect, height: 12 }));
    const scene = (await sceneWith([{ do: 'patrol', points }], [], { walls })).run(seconds(70));
    const visits = scene.trace('me').map((line) => points.findIndex((point) => apart(line, at(point)) < 9));
    expect(visits.filter((point, tick) => point >= 0 && point !== visits[tick - 1]).slice(0, 6)).toEqual([
      0, 2, 3, 0, 2, 3,
    ]);
  });

  it('grazes under any name as it does under its own', async () => {
    const [plain, named] = await Promise.all(
      [{}, { rule: 'potter' }].map((name) => sceneWith([{ ...name, do: 'graze' }])),
    );
    for (const scene of [plain, named]) scene.run(seconds(40));
    expect(named.story('me', 'rule')).toEqual(['potter']);
    expect(named.story('me', 'x')).toEqual(plain.story('me', 'x'));
    expect(named.story('me', 'x').length).toBeGreaterThan(1);
  });
});

it('explains itself in its own names and words, and asking changes nothing', async () => {
  const rules = [
    { rule: 'feast', when: ['hungry', 'sees-carcass'], do: 'eat' },
    { rule: 'trail', when: [{ sees: 'bison', within: 250 }], do: 'follow' },
    { says: 'At ease', do: 'graze' },
  ];
  const scene = await sceneWith(rules, [statue('bull', 'bison', [1200, 1000])]);
  const { hash } = scene;
  const { why } = explainCreature(scene.world, 'me');
  expect(scene.hash).toBe(hash);
  expect(why).toMatchObject({ brain: 'own', rule: 'trail', action: 'follow' });
  expect(why.lines.at(-1).findings).toMatchObject([
    { what: 'bison in sight', value: 2 },
    { value: 200, unit: 'ft' },
  ]);
  expect(why.ladder.filter(({ isReflex }) => !isReflex).map(({ says, state }) => [says, state])).toEqual([
    ['Hungry and sees a carcass', 'failed'],
    ['Sees a bison within 250 ft', 'won'],
    ['At ease', 'unasked'],
  ]);
});

it('can be replaced again and again, with its traits, and never runs out of names', async () => {
  const scene = await sceneWith([{ do: 'graze' }], [statue('bull', 'bison', [1200, 1000])]);
  for (let edit = 0; edit < 260; edit++) {
    replace(scene, 'own', { like: 'predator', rules: [{ rule: `rule-${edit}`, do: 'rest' }] });
    expect(scene.get('me').rule).toBe(`rule-${edit}`);
  }
  replace(scene, 'own', { like: 'keeps-its-distance', rules: [{ rule: 'rule-259', do: 'roam' }] });
  expect(scene.get('me').action).toBe('roam');
  expect(scene.world.rulebook.names.brain[scene.world.creatures.brain[scene.row('me')]]).toBe('keeps-its-distance');
  expect(scene.get('bull').rule).toBe('still');
});
