import { describe, expect, it } from 'vitest';
import { livingRows, tightestPair } from '../support/invariants.ts';
import { apart, centreOf, Scene, seconds } from '../support/scene.ts';

const herdOf = (species, place, more = {}) =>
  Scene.of({ creatures: [{ name: 'herd', species, count: 16, at: place }], ...more });

function travel(scene, ticks) {
  const from = centreOf(scene.group('herd'));
  const to = centreOf(scene.run(ticks).group('herd'));
  return { east: to.x - from.x, south: to.z - from.z };
}

/** How a herd that sets out east goes on from where it first comes within 250 ft of `x`. */
function travelAfterMeeting(scene, x) {
  expect(scene.runUntil(() => scene.get('herd-1').x > x - 250, seconds(900))).toBe(true);
  return travel(scene, seconds(600));
}

describe('a herd', () => {
  it("travels along its species' direction, and goes on doing so after its leader is killed", async () => {
    const scene = await herdOf('bison', [13_000, 5000]);
    const before = travel(scene, seconds(800));
    scene.kill('herd-1');
    const after = travel(scene, seconds(800));
    for (const { east, south } of [before, after]) {
      expect(south).toBeGreaterThan(1000);
      expect(Math.abs(east)).toBeLessThan(south / 3);
    }
    const migrants = scene.group('herd').filter(({ name }) => scene.story(name).includes('migrate'));
    expect(migrants.map(({ name }) => name)).toEqual(['herd-2']);
  });

  it('stays together, spread out, and uses every way of grazing', async () => {
    const scene = await herdOf('hippidion', [5000, 5000]);
    for (let round = 0; round < 30; round++) {
      const [leader, ...members] = scene.run(seconds(10)).group('herd');
      expect(Math.max(...members.map((member) => apart(member, leader)))).toBeLessThan(130);
      expect(tightestPair(scene.world, livingRows(scene.world))).toBeGreaterThanOrEqual(1);
    }
    expect(
      scene
        .group('herd')
        .slice(1)
        .flatMap(({ name }) => scene.story(name)),
    ).toEqual(expect.arrayContaining(['stand', 'wander', 'flock']));
    expect(scene.story('herd-1')).not.toContain('flock');
  });

  it('has a member over 100 ft from the leader flock, even if it is tired', async () => {
    const scene = await Scene.of({
      creatures: [{ name: 'herd', species: 'bison', count: 2, at: [5000, 5000], spread: 400, fatigue: 0.4 }],
    });
    expect(scene.run(seconds(60)).story('herd-2')).toEqual(['flock', 'rest']);
  });

  it("turns back at the world's edge", async () => {
    const scene = await herdOf('hippidion', [25_900, 13_000]);
    expect(travelAfterMeeting(scene, 26_400).east).toBeLessThan(-400);
  });

  it('turns back at water, and never enters it', async () => {
    const scene = await herdOf('hippidion', [5500, 13_000], {
      cover: [{ kind: 'water', rect: [6000, 0, 7000, 26_400] }],
    });
    expect(travelAfterMeeting(scene, 6000).east).toBeLessThan(-400);
    expect(scene.group('herd').every(({ name }) => scene.trace(name).every(({ x }) => x < 6000))).toBe(true);
  });

  it('turns back at a cliff', async () => {
    const creatures = [{ name: 'herd', species: 'hippidion', count: 8, at: [5500, 13_000] }];
    const scene = await Scene.onGround((x) => (x > 6000 ? 80 : 0), { creatures });
    expect(travelAfterMeeting(scene, 6000).east).toBeLessThan(-400);
  });

  it('bends its course round a man who stands in its way', async () => {
    const man = { species: 'human', role: 'member', band: 'red', at: [5500, 5020] };
    const scene = await Scene.of({
      creatures: [{ name: 'herd', species: 'hippidion', count: 16, at: [5000, 5000] }, man],
    });
    expect(travel(scene, seconds(900)).east).toBeGreaterThan(1000);
    expect(scene.eventsOf('hit')).toEqual([]);
  });
});
