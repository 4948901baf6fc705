import { describe, expect, it } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { localHosts } from '../../workers/shards/hosts.ts';
import { ShardedPool } from '../../workers/shards/sharded-pool.ts';
import { CELL_SHIFT, FOOT } from '../../workers/sim/index.ts';
import { Scene } from '../support/scene.ts';
import { cutIntoShards } from '../support/shards.ts';

const human = (role, at, more = {}) => ({ species: 'human', role, at, ...more });

/** Everything happens within a few hundred feet of these, which is where the borders go. */
const LINES = [2816, 5632, 8448, 11_264];

/** A short year brings births, deaths of age and merging herds within the run. */
const WORLD = {
  seed: 5,
  terrain: 'flat',
  ecology: { year: '4min' },
  settings: { lifePeriod: '5s' },
  walls: LINES.map((z) => ({ rect: [2000, z - 2, 2300, z + 2], height: 12 })),
  creatures: LINES.flatMap((z, line) => [
    { species: 'hippidion', count: 14, at: [600, z] },
    { species: 'hippidion', count: 2, at: [900, z - 150] },
    { species: 'hippidion', count: 2, at: [900, z + 150] },
    { species: 'bison', count: 8, at: [1300, z + 20] },
    { species: 'dire-wolf', count: 4, at: [500, z - 260], hungry: true },
    { species: 'crane', count: 4, at: [1600, z] },
    human('member', [2150, z - 60], { band: `band-${line}`, count: 4 }),
    human('hostile', [2150, z + 60], { count: 3, weapons: ['club', 'rock'] }),
  ]),
  orders: LINES.map((z, line) => ({ tick: 5, band: `band-${line}`, do: 'goto', at: [2150, z + 90] })),
};
const TICKS = 5000;

const bordersFor = (count, shift = 0) => LINES.slice(0, count - 1).map((feet) => feet * FOOT + (shift << CELL_SHIFT));

describe('a world in shards', async () => {
  const whole = (await Scene.of(WORLD)).run(TICKS);

  it('has births, deaths, merging herds, routes and missiles on its borders', () => {
    const nearBorder = whole.events.filter(({ z }) => LINES.some((line) => Math.abs(z - line) < 300));
    const count = (test) => nearBorder.filter(test).length;
    expect(count(({ kind }) => kind === 'birth')).toBeGreaterThan(3);
    expect(count(({ kind }) => kind === 'death')).toBeGreaterThan(3);
    expect(count(({ weapon }) => weapon === 'spear' || weapon === 'rock')).toBeGreaterThan(3);
    expect(whole.world.totals.freeHerds[0]).toBeGreaterThan(0);
    expect(whole.world.waypoints.x.some((x) => x > 0)).toBe(true);
  });

  it.each([1, 2, 3, 5])('has one history on %i, whose borders move in mid-run', async (count) => {
    const scene = await Scene.of(WORLD);
    const { coordinator } = cutIntoShards(scene.world, count);
    for (const shift of [0, 1, -3, 6, 0]) {
      coordinator.fixedBorders = bordersFor(count, shift);
      scene.run(TICKS / 5);
    }
    expect(scene.events).toEqual(whole.events);
    expect(scene.hash).toBe(whole.hash);
  });

  it('has the same on worker threads, saved on one count and opened on another', async () => {
    const blueprint = await blueprintOf(WORLD);
    let pool = await ShardedPool.open(blueprint, localHosts(2), 2);
    for (const [ticks, next] of [
      [1000, 5],
      [500, 0],
      [2500, 3],
    ]) {
      await pool.advance({ ticks });
      const { heights, cover } = pool.world.terrain;
      const saved = { plan: blueprint.plan, land: { heights, cover }, state: await pool.save() };
      await pool.close();
      pool = await (next === 0 ? WorldPool.restore(saved, 1) : ShardedPool.open(saved, localHosts(1), next));
    }
    await pool.advance({ ticks: 1000 });
    expect(await pool.read('hash').finally(() => pool.close())).toBe(whole.hash);
  });
});
