import { blueprintFor, bringResortForward, timeInTurns, warmUp } from '../../services/timing/benchmark.ts';
import { Tally } from '../../services/timing/tally.ts';
import { WorldPool } from '../../workers/pool.ts';
import type { Plan } from '../plan.ts';

/** As many creatures for each worker. Perfect scaling would keep the tick level. */
export async function measureWeakScaling({ workers: counts, perWorker, warmup, ticks }: Plan) {
  const pools: WorldPool[] = [];
  const tallies = counts.map(() => new Tally());
  try {
    for (const workers of counts) {
      const pool = await WorldPool.create(await blueprintFor({ creatures: workers * perWorker }), workers);
      pools.push(pool);
      bringResortForward(pool, warmup + Math.ceil(ticks / 2));
      await warmUp(pool, warmup);
    }
    await timeInTurns(pools, tallies, ticks);
    return { perWorker, runs: tallies.map((tally, index) => tally.summary(counts[index])) };
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
}
