import { cpus, totalmem } from 'node:os';
import { inGigabytes } from '../../../workers/pool/address-space.ts';
import { usableCores } from '../../../workers/pool/cores.ts';
import type { Blueprint } from '../../../workers/pool/create.ts';
import type { OpenPool } from '../../../workers/pool/pool.ts';
import { onWorkers, type WorldPool } from '../../../workers/pool/pool.ts';
import { MAP_SQUARE, SORT_PERIOD } from '../../../workers/sim/index.ts';
import { InputError } from '../../input-error.ts';
import { estimateBytes, requireMemory, sizeOfPlan } from '../../memory-estimate.ts';
import type { Layout } from '../../scenario/creatures/wildlife.ts';
import { MAX_CREATURES } from '../../scenario/limits.ts';
import { blueprintOf, loadBlueprint } from '../../scenario/load.ts';
import { TickStats } from './tick-stats.ts';

const CREATURES_PER_SQUARE = 3900;
const DEFAULT_CREATURES = 100_000;
/** The worlds take turns of this many ticks, so that noise on the machine affects them all alike. */
const INTERLEAVE_TICKS = 4;
const WARMUP_BATCH = 50;

export interface BenchScene {
  creatures?: number;
  layout?: Layout;
  scenario?: string;
  seed?: number;
}

export interface BenchOptions extends BenchScene {
  workers: number[];
  ticks: number;
  warmup: number;
  repeat: number;
  layout: Layout;
  resort?: boolean;
  /** Opens a world with so many workers, if not whole and in this process. */
  openOn?: (workers: number) => OpenPool;
}

type ShowProgress = (text: string) => void;

export function squaresFor(creatures: number): [number, number] {
  const east = Math.max(1, Math.round(Math.sqrt(creatures / CREATURES_PER_SQUARE)));
  return [east, Math.max(1, Math.round(creatures / CREATURES_PER_SQUARE / east))];
}

/** Refuses a population that would not fit in memory, with a world for each of `workerCounts`. */
export function requireMemoryFor(creatures: number, workerCounts: number[]): void {
  const size = { creatures, squares: creatures / CREATURES_PER_SQUARE };
  requireMemory(size, workerCounts);
  if (creatures <= MAX_CREATURES) return;
  const [most, bytes] = [MAX_CREATURES.toLocaleString('en-US'), estimateBytes(size, workerCounts)];
  throw new InputError(`A world holds at most ${most} creatures. These would need about ${inGigabytes(bytes)}.`);
}

export function blueprintFor({ creatures, scenario, layout, seed }: BenchScene): Promise<Blueprint> {
  if (scenario !== undefined && creatures === undefined) return loadBlueprint(scenario, { layout, seed });
  const wildlife = creatures ?? DEFAULT_CREATURES;
  const overrides = { wildlife, squares: squaresFor(wildlife), layout, seed };
  return scenario === undefined ? blueprintOf({}, overrides) : loadBlueprint(scenario, overrides);
}

/** Moves a new world's clock forward, so that a re-sort is due `ticks` from now. Running all the way there would take minutes. */
export function scheduleResort({ world }: WorldPool, ticks: number): void {
  world.totals.tick[0] = Math.ceil(ticks / SORT_PERIOD) * SORT_PERIOD - ticks;
  world.tick = world.totals.tick[0];
}

export async function warmUp(pool: WorldPool, ticks: number, show?: ShowProgress): Promise<void> {
  for (let done = 0; done < ticks; done += WARMUP_BATCH) {
    show?.(`warming up on ${pool.workers} workers: tick ${done} of ${ticks}`);
    await pool.advance({ ticks: Math.min(WARMUP_BATCH, ticks - done), measure: true });
  }
}

/** Each pool's times go to the stats with the same index. */
export async function timeInterleaved(pools: WorldPool[], stats: TickStats[], ticks: number, show?: ShowProgress) {
  for (let done = 0; done < ticks; done += INTERLEAVE_TICKS) {
    show?.(`timing: tick ${done} of ${ticks}`);
    const turn = Math.min(INTERLEAVE_TICKS, ticks - done);
    for (const [index, pool] of pools.entries())
      for (let tick = 0; tick < turn; tick++) await stats[index].timeTick(pool);
  }
  for (const [index, pool] of pools.entries()) await stats[index].finish(pool);
}

/** Warms up a new world for each worker count, times them interleaved, and closes them. */
export async function timeWorlds(
  blueprintOn: (workers: number) => Blueprint | Promise<Blueprint>,
  options: Pick<BenchOptions, 'workers' | 'warmup' | 'ticks' | 'resort' | 'openOn'>,
  stats: TickStats[],
  show?: ShowProgress,
): Promise<void> {
  const pools: WorldPool[] = [];
  try {
    for (const workers of options.workers) {
      const pool = await (options.openOn ?? onWorkers)(workers)(await blueprintOn(workers));
      pools.push(pool);
      if (options.resort) scheduleResort(pool, options.warmup + Math.ceil(options.ticks / 2));
      await warmUp(pool, options.warmup, show);
    }
    await timeInterleaved(pools, stats, options.ticks, show);
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
}

export function describeHardware() {
  return {
    cpu: cpus()[0]?.model.trim() ?? 'unknown',
    cores: usableCores(),
    memoryBytes: totalmem(),
    platform: `${process.platform} ${process.arch}`,
    node: process.versions.node,
  };
}

export async function benchmark(options: BenchOptions, show: ShowProgress) {
  if (options.creatures) requireMemoryFor(options.creatures, options.workers);
  const blueprint = await blueprintFor(options);
  if (!options.creatures) requireMemory(sizeOfPlan(blueprint.plan), options.workers);
  const stats = options.workers.map(() => new TickStats());
  for (let round = 0; round < options.repeat; round++) await timeWorlds(() => blueprint, options, stats, show);
  const { width, depth } = blueprint.plan.terrain;
  return {
    hardware: describeHardware(),
    squares: [width, depth].map((side) => Math.ceil(side / MAP_SQUARE)),
    layout: options.layout,
    ticks: options.ticks,
    warmup: options.warmup,
    repeat: options.repeat,
    runs: stats.map((one, index) => one.summary(options.workers[index])),
  };
}

export type BenchReport = Awaited<ReturnType<typeof benchmark>>;
