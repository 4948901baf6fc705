import { blueprintFor, warmUp } from '../services/tools/timing/benchmark.ts';
import { WorldPool } from '../workers/pool/pool.ts';

/** Calls `use` with the default mix on generated land, after a warm-up. */
export async function withWarmWorld<Result>(
  { creatures, workers, warmup }: { creatures: number; workers: number; warmup: number },
  use: (pool: WorldPool) => Result | Promise<Result>,
): Promise<Result> {
  const pool = await WorldPool.create(await blueprintFor({ creatures }), workers);
  try {
    await warmUp(pool, warmup);
    return await use(pool);
  } finally {
    await pool.close();
  }
}
