import { expect, it } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { expectNobodyLostOrDoubled } from '../support/invariants.ts';
import { faultsOfHerds, surveyHerds } from '../support/life.ts';

/** The soak's world in small, with a year of 40 times the pace. */
const QUICK = { seed: 3, wildlife: 1500, ecology: { year: '90s' }, settings: { lifePeriod: 3, rotTime: 30 } };

it('turns over three generations with a ledger that adds up at every tick, and has one history across a save', async () => {
  const blueprint = await blueprintOf(QUICK);
  const pool = await WorldPool.create(blueprint, 1);
  await pool.advance({ ticks: 7000, audit: true });
  const { heights, cover } = pool.world.terrain;
  const saved = {
    plan: { ...blueprint.plan, squareSize: 3000 * 256 },
    land: { heights: heights, cover: cover },
    state: await pool.save(),
  };
  const restored = await WorldPool.restore(saved, 2);
  for (const one of [pool, restored]) await one.advance({ ticks: 1500, audit: true });
  const [hash, other, { series }] = [
    await pool.read('hash'),
    await restored.read('hash'),
    await pool.read('ledger', { points: 512 }),
  ];
  await Promise.all([pool.close(), restored.close()]);

  expect(other).toBe(hash);
  expectNobodyLostOrDoubled(pool.world);
  expect(faultsOfHerds(surveyHerds(pool.world))).toEqual([]);
  expect(Math.max(...pool.world.creatures.generation)).toBeGreaterThanOrEqual(3);
  for (const [name, { start, population, births, arrivals }] of Object.entries(series)) {
    expect([name, Math.min(...population) > 0, Math.max(...population) <= 4 * start]).toEqual([name, true, true]);
    expect([name, births.at(-1) > 0, arrivals.at(-1)]).toEqual([name, true, 0]);
  }
});

it('levels grazers off at what the forage carries', async () => {
  const levels = [];
  for (const forageGrowth of [60, 120]) {
    const pool = await WorldPool.create(
      await blueprintOf({
        terrain: 'flat',
        // An island, so that they cannot walk away from what they have eaten.
        cover: [
          { kind: 'water', rect: [0, 0, 26_400, 26_400] },
          { kind: 'open', rect: [1024, 1024, 2048, 2048] },
        ],
        creatures: [{ species: 'bison', count: 12, at: [1500, 1500] }],
        species: { bison: { appetite: 1, hungryAfter: 60, starvesAfter: 60, births: 1.5, crowd: 1000 } },
        settings: { lifePeriod: 3, forageGrowth: forageGrowth * 400, forageStand: 120, rotTime: 10 },
        ecology: { year: '60s' },
      }),
      1,
    );
    await pool.advance({ ticks: 40 * 900, audit: true });
    const { ticks, series } = await pool.read('ledger', { points: 512 });
    await pool.close();
    const late = series.bison.population.filter((_, sample) => ticks[sample] > 20 * 900);
    const fullyFed = (forageGrowth * 400 * (1024 / 5280) ** 2) / 60;
    levels.push(late.reduce((a, b) => a + b) / late.length / fullyFed);
  }
  // More than could all eat their fill, and fewer than spring's growth would keep from hunger.
  expect(Math.min(...levels)).toBeGreaterThan(1);
  expect(Math.max(...levels)).toBeLessThan(1.6 / 0.6);
  // Twice the forage carries twice the herd.
  expect(Math.abs(levels[1] / levels[0] - 1)).toBeLessThan(0.15);
});
