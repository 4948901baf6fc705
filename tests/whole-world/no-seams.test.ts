import { describe, expect, it } from 'vitest';
import { Flag } from '../../workers/sim/rules/state/tables/codes.ts';
import { expectNobodyLostOrDoubled, livingRows, tightestPair } from '../support/invariants.ts';
import { Scene, seconds } from '../support/scene.ts';

async function huntAt(x, z) {
  const scene = await Scene.of({
    squares: [2, 2],
    creatures: [
      { name: 'herd', species: 'hippidion', count: 12, at: [x - 40, z + 10] },
      { name: 'pack', species: 'dire-wolf', count: 5, at: [x - 250, z - 60], spread: 20, hungry: true },
      { name: 'bull', species: 'bison', at: [x + 150, z + 60] },
    ],
  });
  scene.run(seconds(100));
  const lines = [...scene.world.idByName.keys()].flatMap((name) => scene.trace(name));
  return {
    deaths: scene.eventsOf('death').length,
    lines: lines.map((line) => ({ ...line, x: line.x - x, z: line.z - z })),
  };
}

describe('no seams', () => {
  it('plays a hunt on a border and on a corner exactly as it does mid-square', async () => {
    const middle = await huntAt(13_200, 13_200);
    expect(middle.deaths).toBeGreaterThan(0);
    for (const axis of ['x', 'z']) expect(new Set(middle.lines.map((line) => line[axis] < 0)).size).toBe(2);
    expect(JSON.stringify(await huntAt(26_400, 13_200)) === JSON.stringify(middle)).toBe(true);
    expect(JSON.stringify(await huntAt(26_400, 26_400)) === JSON.stringify(middle)).toBe(true);
  });

  it("loses nobody who is driven into the world's edges and corners", async () => {
    const places = [0, 13_200, 26_400].flatMap((x) => [0, 13_200, 26_400].map((z) => [x, z]));
    const inward = (value) => value + Math.sign(13_200 - value) * 150;
    const scene = await Scene.of({
      creatures: places.flatMap(([x, z]) => [
        { species: 'hippidion', count: 10, at: [x, z] },
        { species: 'dire-wolf', count: 3, at: [inward(x), inward(z)], spread: 15, hungry: true },
      ]),
    });
    for (let round = 0; round < 20; round++) expectNobodyLostOrDoubled(scene.run(40).world);
    expect(scene.world.totals.living[0] + scene.eventsOf('death').length).toBe(9 * 13);
    expect(scene.eventsOf('death').length).toBeGreaterThan(3);
  });

  it('loses nobody when all crowd into one square, and cuts that square into several jobs', async () => {
    const scene = await Scene.of({
      squares: [3, 3],
      creatures: Array.from({ length: 100 }, (_, index) => ({
        species: index % 10 === 0 ? 'dire-wolf' : index % 2 ? 'bison' : 'hippidion',
        count: 50,
        hungry: index % 10 === 0,
        at: [26_700 + (index % 10) * 260, 26_700 + Math.floor(index / 10) * 260],
      })),
    });
    expect(scene.world.totals.ranges[0]).toBeGreaterThan(2);
    for (let round = 0; round < 5; round++) {
      expectNobodyLostOrDoubled(scene.run(50).world);
      // Herd-mates may shoulder past each other, and are then eased apart. Nobody else ever overlaps.
      const { flags } = scene.world.creatures;
      const areOrderly = (a, b) => ((flags[a] | flags[b]) & (Flag.Squeezing | Flag.Crowded)) === 0;
      expect(scene.runUntil(() => tightestPair(scene.world) > 0.5, seconds(1))).toBe(true);
      expect(tightestPair(scene.world, livingRows(scene.world), areOrderly)).toBeGreaterThan(0.99);
    }
    expect(livingRows(scene.world).length + scene.eventsOf('death').length).toBe(5000);
  });
});
