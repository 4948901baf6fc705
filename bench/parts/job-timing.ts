import type { TimedPhase } from '../../workers/pool/measure.ts';
import { WorldPool } from '../../workers/pool/pool.ts';
import type { SavedWorld } from '../../workers/pool/saved.ts';

/** Runs `untimed` ticks to warm up the compiler, and returns the parallel phases of each of the `ticks` after them. */
export async function timeJobs(saved: SavedWorld, workers: number, untimed: number, ticks: number) {
  const pool = await WorldPool.restore(saved, workers);
  try {
    await pool.advance({ ticks: untimed });
    const timed: TimedPhase[][] = [];
    while (timed.length < ticks)
      timed.push((await pool.advance({ ticks: 1, measure: 'jobs' })).measures?.timedPhases ?? []);
    return timed;
  } finally {
    await pool.close();
  }
}
