import { blueprintFor, timeWorlds } from '../../services/tools/timing/benchmark.ts';
import { TickStats } from '../../services/tools/timing/tick-stats.ts';
import type { Plan } from '../plan.ts';

/** The same number of creatures for each worker. With perfect scaling, the tick's time would not change. */
export async function measureWeakScaling({ workers, perWorker, warmup, ticks }: Plan) {
  const stats = workers.map(() => new TickStats());
  const blueprintOn = (count: number) => blueprintFor({ creatures: count * perWorker });
  await timeWorlds(blueprintOn, { workers, warmup, ticks, resort: true }, stats);
  return { perWorker, runs: stats.map((one, index) => one.summary(workers[index])) };
}
