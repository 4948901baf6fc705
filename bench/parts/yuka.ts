import { TICKS_PER_SECOND, type World } from '../../workers/sim/index.ts';
import { yukaHerdsOf } from '../peers/yuka-herds.ts';
import type { Plan } from '../plan.ts';
import { millisecondsOf } from '../timing.ts';
import { withWarmWorld } from '../warm-world.ts';

/** Yuka gets the best of these grids. */
const CELLS_ACROSS = [5, 8, 12, 16, 24];
/** Steppe's ticks are so much shorter that it runs more of them, to be timed for about as long. */
const STEPPE_ROUNDS = 10;

async function timeYuka(world: World, cellsAcross: number, searchEvery: number, ticks: number) {
  const herds = yukaHerdsOf(world, cellsAcross, searchEvery);
  const starts = herds.entities.map(({ position }) => position.clone());
  const run = (count: number) => {
    for (let tick = 0; tick < count; tick++) herds.update(1 / TICKS_PER_SECOND);
  };
  run(Math.min(ticks, TICKS_PER_SECOND));
  const ms = await millisecondsOf(() => run(ticks));
  const moved = herds.entities.filter(({ position }, index) => position.distanceTo(starts[index]) > 0).length;
  return {
    cellsAcross,
    creatureTicksPerSecond: (1000 * ticks * starts.length) / ms,
    movedShare: moved / starts.length,
  };
}

async function bestOfYuka(world: World, searchEvery: number, ticks: number) {
  const trials = [];
  for (const cellsAcross of CELLS_ACROSS) trials.push(await timeYuka(world, cellsAcross, searchEvery, ticks));
  return trials.reduce((best, trial) => (trial.creatureTicksPerSecond > best.creatureTicksPerSecond ? trial : best));
}

/** One thread each, on the same herds. */
export function measureYuka({ yukaSize: creatures, warmup, ticks }: Plan) {
  return withWarmWorld({ creatures, workers: 1, warmup: 2 * warmup }, async (pool) => {
    const { world } = pool;
    const yukaTicks = Math.ceil(ticks / 2);
    const everyTick = await bestOfYuka(world, 1, yukaTicks);
    const staggered = await bestOfYuka(world, world.settings.searchPeriod, yukaTicks);
    const ms = await millisecondsOf(() => pool.advance({ ticks: STEPPE_ROUNDS * ticks }));
    return {
      creatures,
      steppe: { creatureTicksPerSecond: (1000 * STEPPE_ROUNDS * ticks * world.totals.living[0]) / ms },
      everyTick,
      staggered,
    };
  });
}
