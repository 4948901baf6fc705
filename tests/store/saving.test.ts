import { describe, expect, it } from 'vitest';
import { blueprintOf } from '../../services/scenario/load.ts';
import { pack, unpack } from '../../services/store/sqlite/packing.ts';
import { checkpointsToDrop } from '../../services/store/sqlite/thinning.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import { copyColumns } from '../../workers/pool/saved.ts';
import { Action, Flag, Posture } from '../../workers/sim/rules/state/tables/codes.ts';
import { RouteStatus } from '../../workers/sim/rules/state/tables/order-codes.ts';
import { livingRows } from '../support/invariants.ts';
import { Scene } from '../support/scene.ts';
import { mixedWorld } from '../support/worlds.ts';

const anyone = (world, test) => livingRows(world).some(test);

const MOMENTS = {
  'mid-dive': (world) =>
    anyone(
      world,
      (me) =>
        world.creatures.flags[me] & Flag.Diving &&
        world.creatures.posture[me] === Posture.Airborne &&
        world.creatures.climb[me] < 0,
    ),
  'mid-route': ({ routes }) =>
    routes.status.some((status, route) => route < 50 && status === RouteStatus.Following && routes.next[route] > 0),
  'mid-recovery': (world) => anyone(world, (me) => world.creatures.action[me] === Action.Recover),
  'with missiles in the air': (world) => world.totals.missiles[0] > 0,
};

/** Through the same packing as a checkpoint. */
async function savedFrom(world, keeps = (_column) => true) {
  const copies = copyColumns(world, { part: 0, parts: 1 }).filter(keeps);
  const columns = await Promise.all(
    copies.map(async (column) => ({ ...column, values: await unpack('', await pack(column.type, column.values)) })),
  );
  const land = { heights: world.terrain.heights, cover: world.terrain.cover };
  return { plan: JSON.parse(JSON.stringify(world.plan)), land, state: { tick: world.tick, columns } };
}

async function withPool(pool, work) {
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}

describe('a saved world', () => {
  it.each(Object.keys(MOMENTS))(
    'taken %s and loaded on other workers goes on for 2,000 ticks as if never saved',
    async (moment) => {
      const scenario = mixedWorld(150);
      scenario.creatures.push({ species: 'human', role: 'member', band: 'scouts', at: [12_690, 19_540] });
      scenario.orders.push({ tick: 0, band: 'scouts', do: 'goto', at: [12_520, 19_500] });
      const scene = new Scene(await blueprintOf(scenario));
      expect(scene.runUntil(() => MOMENTS[moment](scene.world), 4000)).toBe(true);
      await withPool(await WorldPool.restore(await savedFrom(scene.world), 2), async (pool) => {
        expect(await pool.read('hash')).toBe(scene.hash);
        await pool.advance({ ticks: 2000 });
        expect(await pool.read('hash')).toBe(scene.run(2000).hash);
      });
    },
  );

  it('has one hash whether it is saved constantly or never', async () => {
    const blueprint = await blueprintOf(mixedWorld(150));
    await withPool(await WorldPool.create(blueprint, 2), async (pool) => {
      let spent;
      for (let count = 0; count < 200; count++) {
        await pool.advance({ ticks: 1 });
        spent = await pool.save(spent);
      }
      const { hash } = new Scene(blueprint).run(200);
      expect([spent.tick, await pool.read('hash')]).toEqual([200, hash]);
      const land = { heights: pool.world.terrain.heights, cover: pool.world.terrain.cover };
      expect(
        await withPool(await WorldPool.restore({ plan: blueprint.plan, land, state: spent }, 1), (copy) =>
          copy.read('hash'),
        ),
      ).toBe(hash);
    });
  });

  it('gives a missing column its default, drops an unknown one, and widens a narrow one', async () => {
    const scene = (
      await Scene.of({ creatures: [{ name: 'cow', species: 'bison', at: [1000, 1000], fatigue: 0.2 }] })
    ).run(20);
    const saved = await savedFrom(scene.world, ({ name }) => name !== 'shooter');
    saved.state.columns.push({ table: 'creatures', name: 'antlers', type: 'u8', values: Uint8Array.of(9) });
    const fatigue = saved.state.columns.find(({ name }) => name === 'fatigue');
    Object.assign(fatigue, { type: 'u16', values: Uint16Array.from(fatigue.values) });
    expect(await withPool(await WorldPool.restore(saved, 1), (pool) => pool.read('hash'))).toBe(scene.hash);
  });
});

describe('old checkpoints', () => {
  it('thin out within the budget, keeping the first, and lie closer together the newer they are', () => {
    let kept = [];
    for (let tick = 0; tick <= 5000; tick++) {
      kept.push({ tick, size: 10 });
      const dropped = checkpointsToDrop(kept, { diskBudget: 200 });
      kept = kept.filter((checkpoint) => !dropped.includes(checkpoint.tick));
    }
    const ticks = kept.map(({ tick }) => tick);
    expect([ticks.length, ticks[0], ...ticks.slice(-2)]).toEqual([20, 0, 4999, 5000]);
    for (const age of [10, 100, 1000])
      expect(ticks.some((tick) => 5000 - tick >= age && 5000 - tick < 3 * age)).toBe(true);
  });

  it('leaves a checkpoint to cut history at, however small the budget', () => {
    const keepHistory = 100;
    let kept = [];
    for (let tick = 0; tick <= 1000; tick++) {
      kept.push({ tick, size: 10 });
      const dropped = checkpointsToDrop(kept, { diskBudget: 1, keepHistory });
      const cut = kept.findLast((each) => !dropped.includes(each.tick) && each.tick <= tick - keepHistory)?.tick ?? 0;
      kept = kept.filter((each) => !dropped.includes(each.tick) && each.tick >= cut);
      expect(kept.length).toBeLessThanOrEqual(4);
      expect(tick - kept[0].tick).toBeLessThanOrEqual(2 * keepHistory);
    }
  });
});
