import { describe, expect, it } from 'vitest';
import { apart, at, Scene, seconds } from '../support/scene.ts';
import { endings, sceneNamed, watch } from '../support/watched-scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const ana = (place, more = {}) => one('ana', 'human', place, { band: 'red', ...more });

const passage = (width, length = 60) => [
  { rect: [1000, 950, 1000 + length, 1000] },
  { rect: [1000, 1000 + width, 1000 + length, 1050] },
];

describe('an order that is sent on every tick', () => {
  it.each([0, 3, 12])('gets round a wall without a pause, when its point varies by %i ft', async (spread) => {
    const scene = await Scene.of({ walls: [{ rect: [1040, 950, 1044, 1050] }], creatures: [ana([1000, 1000])] });
    for (let tick = 0; tick < 180; tick++) scene.order({ do: 'goto', at: [1100, 1000 + (tick % 2) * spread] });
    const trace = scene.trace('ana');
    expect(trace.slice(10).filter((line, tick) => apart(line, trace[tick + 9]) === 0).length).toBeLessThan(5);
    expect(apart(scene.run(120).get('ana'), at([1100, 1000 + spread]))).toBeLessThan(0.6);
  });

  it('gets its work done', async () => {
    const scene = await Scene.of({ creatures: [ana([1000, 1000]), one('it', 'bison', [1020, 1000], { dead: true })] });
    for (let tick = 0; tick < seconds(14); tick++) scene.order({ do: 'act', activity: 'butcher' });
    expect(endings(scene, 'ana')).toMatchObject([{ status: 'done' }]);
  });
});

describe('in a narrow place', () => {
  it('a pet lets its owner out of a dead end', async () => {
    const scene = await sceneNamed('pet-plug');
    expect([watch(scene, 600), endings(scene, 'ana').map(({ code }) => code)]).toEqual([[], ['arrived', 'arrived']]);
  });

  it.each([
    ['bison', 'captured', 1, 7],
    ['dire-wolf', 'pet', 3, 4],
    ['human', 'companion', 4, 2.5],
  ])('so do others: %s, %s, %i of them, %f ft wide', async (species, role, count, width) => {
    const middle = 1000 + width / 2;
    const allies = Array.from({ length: count }, (_, n) =>
      one(`a${n}`, species, [1047 - 4 * n, middle], { role, owner: 'ana' }),
    );
    const scene = await Scene.of({
      walls: [...passage(width), { rect: [1060, 950, 1064, 1050] }],
      creatures: [ana([1055, middle]), ...allies],
    });
    scene.order({ to: ['ana'], do: 'goto', at: [950, middle] });
    expect([watch(scene, seconds(30)), endings(scene, 'ana')]).toMatchObject([[], [{ code: 'arrived' }]]);
  });

  it('two bands that meet head-on both arrive', async () => {
    const scene = await sceneNamed('head-on');
    expect([watch(scene, 400), endings(scene).map(({ code }) => code)]).toEqual([[], ['arrived', 'arrived']]);
  });

  it.each([2.5, 4, 6])('and so do two parties of four, in %f ft', async (width) => {
    const scene = await Scene.of({
      walls: passage(width, 40),
      creatures: [ana([980, 1002], { count: 4 }), one('bo', 'human', [1060, 1002], { band: 'blue', count: 4 })],
      orders: [
        { band: 'red', do: 'goto', at: [1080, 1002] },
        { band: 'blue', do: 'goto', at: [960, 1002] },
      ],
    });
    expect([watch(scene, seconds(50)), endings(scene).map(({ code }) => code)]).toEqual([[], Array(8).fill('arrived')]);
  });
});

describe('stairs', () => {
  it('with a bend take a tracker up to its quarry', async () => {
    expect((await sceneNamed('stairs-bent')).run(400).eventsOf('hit', 'ana').length).toBeGreaterThan(0);
  });

  it.each([3, 5, 10])('that wind round a tower, %i ft wide, take one to the top', async (side) => {
    const ring = [
      [0, 0],
      [1, 0],
      [2, 0],
      [2, 1],
      [2, 2],
      [1, 2],
      [0, 2],
      [0, 1],
      [1, 1],
    ];
    const walls = ring.map(([column, row], step) => ({
      rect: [column, row, column + 1, row + 1].map((cells) => 1000 + cells * side),
      height: 2 * (step + 1),
    }));
    const scene = await Scene.of({ walls, creatures: [ana([1080, 1080])] });
    scene.order({ do: 'goto', at: [1000 + 1.5 * side, 1000 + 1.5 * side] });
    expect([watch(scene, seconds(40)), endings(scene, 'ana'), scene.get('ana').y]).toMatchObject([
      [],
      [{ code: 'arrived' }],
      18,
    ]);
  });
});

describe('a band that was wiped out', () => {
  it('starts again away from its killers', async () => {
    const scene = (await sceneNamed('respawn-loop')).run(1500);
    expect(scene.eventsOf('band').map(({ status }) => status)).toEqual(['wiped-out', 'started-again']);
  });
});
