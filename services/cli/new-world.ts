import { WorldPool } from '../../workers/pool/pool.ts';
import { loadBlueprint } from '../scenario/load.ts';
import { createStoredWorld, requireEmptyFolder } from '../store/create.ts';
import { digestOfScenario, originOf } from '../store/origin.ts';
import { workersOf } from '../worker-count.ts';
import type { WorldOptions } from './options.ts';

/** Makes a stored world from a scenario, for `new` and for `serve`. */
export async function makeStoredWorld(folder: string, scenario: string, options: WorldOptions) {
  // Before the land is made, which can take a while.
  requireEmptyFolder(folder);
  const blueprint = await loadBlueprint(scenario, options);
  const origin = originOf(scenario, blueprint, await digestOfScenario(scenario));
  const pool = await WorldPool.create(blueprint, workersOf(options));
  try {
    await createStoredWorld(folder, origin, pool);
    return { tick: pool.world.tick, hash: await pool.read('hash'), population: pool.world.totals.living[0] };
  } finally {
    await pool.close();
  }
}
