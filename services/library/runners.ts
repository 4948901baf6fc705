import { LocalPool } from '../../workers/local/local-pool.ts';
import { LARGE_WORLD } from '../../workers/pool/arena.ts';
import { type Blueprint, withSeed } from '../../workers/pool/create.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import type { SavedState } from '../../workers/pool/saved.ts';
import { requireMemory, sizeOfPlan } from '../memory-estimate.ts';
import { workersOf } from '../worker-count.ts';

/** Threads only slow a small world down, so it has none unless they are asked for. */
export async function startRunner(blueprint: Blueprint, workers?: number): Promise<WorldPool | LocalPool> {
  const { groups, scatters } = blueprint.population;
  const creatures = [...groups, ...scatters].reduce((sum, { count }) => sum + count, 0);
  if (workers === undefined && creatures < LARGE_WORLD) return LocalPool.create(blueprint);
  requireMemory(sizeOfPlan(blueprint.plan), [workersOf({ workers })]);
  return WorldPool.create(blueprint, workersOf({ workers }));
}

/** Makes the world afresh, or with a saved state. Worker threads are bound to their world, so they are replaced. */
export async function remake(
  old: WorldPool | LocalPool,
  blueprint: Blueprint,
  seed: number,
  state?: SavedState,
): Promise<WorldPool | LocalPool> {
  if (!(old instanceof WorldPool)) {
    await old.remake(seed, state);
    return old;
  }
  // This waits for the work that is under way, and throws if the world has been closed.
  await old.read('takeCensus', null);
  const plan = withSeed(blueprint.plan, seed);
  const hasLand = seed === old.world.plan.seed || blueprint.land !== 'generated';
  let pool = state && hasLand ? old : await WorldPool.create({ ...blueprint, plan }, old.workers);
  if (state) {
    const withLand = pool;
    const { heights, cover } = withLand.world.terrain;
    pool = await WorldPool.restore({ plan, land: { heights, cover }, state }, old.workers);
    await withLand.close();
  }
  await old.close();
  return pool;
}
