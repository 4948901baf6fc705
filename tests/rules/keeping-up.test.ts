import { describe, expect, it } from 'vitest';
import { stateOfBand } from '../../workers/queries/standing-orders.ts';
import { Watchdog } from '../../workers/queries/watchdog.ts';
import { apart, at, Scene, seconds } from '../support/scene.ts';

const one = (name, species, place, more = {}) => ({ name, species, at: place, ...more });
const person = (name, role, place, more = {}) => one(name, 'human', place, { role, ...more });
const member = (name, place, more = {}) => person(name, 'member', place, { band: 'red', ...more });
const pet = (species, place) => one('it', species, place, { role: 'pet', owner: 'ana' });
const PEN = [
  [1000, 1000, 1100, 1002],
  [1000, 1100, 1100, 1102],
  [1000, 1000, 1002, 1100],
  [1100, 1000, 1102, 1102],
].map((rect) => ({ rect, height: 12 }));

function walkThrough(scene, points, ticksEach) {
  for (const point of points) {
    scene.order({ to: ['ana'], do: 'goto', at: point });
    scene.run(ticksEach - 1);
  }
  return scene;
}

describe.each([
  ['dire-wolf', ['stand', 'return', 'stand']],
  ['teratorn', ['stand', 'return', 'land', 'stand']],
])('a pet %s', (species, story) => {
  it.each([
    ['stops and starts', (leg) => [1015 + 15 * leg, 1000], 2],
    ['zig-zags', (leg) => [1025 + 25 * leg, leg % 2 ? 1000 : 1030], 5],
  ])('sets off once behind an owner who %s, and settles once', async (_, pointOf, period) => {
    const scene = await Scene.of({ creatures: [member('ana', [1000, 1000]), pet(species, [990, 1000])] });
    const points = Array.from({ length: 15 }, (_, leg) => pointOf(leg));
    expect(walkThrough(scene, points, seconds(period)).run(seconds(8)).story('it')).toEqual(story);
    expect(apart(scene.get('it'), scene.get('ana'))).toBeLessThan(11);
  });
});

describe('with no way to one who keeps moving', () => {
  it.each([
    ['a pet', pet('dire-wolf', [980, 1050])],
    ['a tracker', person('it', 'tracker', [980, 1050])],
  ])('%s stands throughout', async (_, outsider) => {
    const scene = await Scene.of({ walls: PEN, creatures: [member('ana', [1020, 1050]), outsider] });
    const points = Array.from({ length: 6 }, (_, leg) => [1020, leg % 2 ? 1090 : 1010]);
    const later = walkThrough(scene, points, seconds(8)).trace('it').slice(seconds(2));
    expect([...new Set(later.map(({ action }) => action))]).toEqual(['stand']);
  });
});

describe('a thief', () => {
  it('keeps up its demand behind a lead who runs on', async () => {
    const scene = await Scene.of({ creatures: [member('ana', [1000, 1000]), person('it', 'thief', [1100, 1000])] });
    expect(walkThrough(scene, [[1000, 2000]], seconds(20)).story('it')).toEqual(['approach', 'demand']);
    expect(apart(scene.get('it'), scene.get('ana'))).toBeLessThan(12.5);
  });
});

describe('a follower who is shot', () => {
  it('gives up on a shooter that it cannot gain on, and follows again', async () => {
    const scene = await Scene.of({
      creatures: [
        member('ana', [1000, 1000]),
        member('it', [990, 1000], { weapons: ['club'] }),
        person('foe', 'hostile', [1050, 1080], { weapons: ['rock'] }),
      ],
    });
    scene.order({ to: ['it'], do: 'follow' });
    walkThrough(scene, [[1280, 1000]], seconds(20));
    expect(scene.statuses('it').slice(0, 3)).toEqual(['accepted', 'suspended', 'resumed']);
    expect(scene.get('foe').alive).toBe(true);
  });
});

describe('a finished goto', () => {
  it('still names the point that was ordered, for each of a crowd that rests round it', async () => {
    const scene = await Scene.of({ creatures: [member('red', [1000, 1000], { count: 6 })] });
    scene.order({ do: 'goto', at: [1100, 1000] });
    scene.run(seconds(30));
    const standing = stateOfBand(scene.world, 0).creatures.map(({ orders }) => [orders[0].status, orders[0].at]);
    expect(standing).toEqual(Array(6).fill(['done', [1100, 1000]]));
    expect(Math.max(...scene.group('red').map((red) => apart(red, at([1100, 1000]))))).toBeGreaterThan(1);
  });
});

describe('a flock', () => {
  it('shows each landing, and does not bob, where a man stands in the way', async () => {
    const scene = await Scene.of({
      creatures: [one('crane', 'crane', [5000, 5000], { count: 12 }), member('ana', [5000, 4780], { still: true })],
    });
    const watchdog = new Watchdog(scene.world);
    for (let tick = 0; tick < seconds(120); tick++) {
      scene.run(1);
      watchdog.observe();
    }
    const lines = scene.group('crane').flatMap(({ name }) => scene.trace(name));
    const comesDownUntold = lines.filter((line, index) => {
      const before = lines[index - 1];
      return (
        before?.name === line.name && before.y > 0 && line.y === 0 && ![before.action, line.action].includes('land')
      );
    });
    expect(lines.some(({ action }) => action === 'flock')).toBe(true);
    expect([comesDownUntold, watchdog.alarms]).toEqual([[], []]);
  });
});
