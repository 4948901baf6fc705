import { cpus, totalmem } from 'node:os';
import { usableCores } from '../../workers/cores.ts';
import type { Blueprint } from '../../workers/create.ts';
import { WorldPool } from '../../workers/pool.ts';
import { MAP_SQUARE, SORT_PERIOD } from '../../workers/sim/index.ts';
import { InputError } from '../input-error.ts';
import { estimateBytes, inGigabytes, requireMemory, sizeOfPlan } from '../memory-estimate.ts';
import { MAX_CREATURES } from '../scenario/limits.ts';
import { blueprintOf, loadBlueprint } from '../scenario/load.ts';
import type { Layout } from '../scenario/wildlife.ts';
import { Tally } from './tally.ts';

const CREATURES_PER_SQUARE = 3900;
const DEFAULT_CREATURES = 100_000;
/** The worlds take turns of this many ticks, so that a noisy spell on the machine falls on all of them. */
const TURN_TICKS = 4;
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
}

type Show = (text: string) => void;

export function squaresFor(creatures: number): [number, number] {
  const east = Math.max(1, Math.round(Math.sqrt(creatures / CREATURES_PER_SQUARE)));
  return [east, Math.max(1, Math.round(creatures / CREATURES_PER_SQUARE / east))];
}

/** Refuses a crowd that would not fit, with a world for each of `workerCounts`. */
export function requireRoomFor(creatures: number, workerCounts: number[]): void {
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

/** Sets a new world's clock on, so that a re-sort falls `ticks` from now. Running all the way there would take minutes. */
export function bringResortForward({ world }: WorldPool, ticks: number): void {
  world.totals.tick[0] = Math.ceil(ticks / SORT_PERIOD) * SORT_PERIOD - ticks;
  world.tick = world.totals.tick[0];
}

export async function warmUp(pool: WorldPool, ticks: number, show?: Show): Promise<void> {
  for (let done = 0; done < ticks; done += WARMUP_BATCH) {
    show?.(`warming up on ${pool.workers} workers: tick ${done} of ${ticks}`);
    await pool.advance({ ticks: Math.min(WARMUP_BATCH, ticks - done), measure: true });
  }
}

/** Each pool's ticks go to the tally in the same place. */
export async function timeInTurns(pools: WorldPool[], tallies: Tally[], ticks: number, show?: Show): Promise<void> {
  for (let done = 0; done < ticks; done += TURN_TICKS) {
    show?.(`timing: tick ${done} of ${ticks}`);
    for (const [index, pool] of pools.entries()) {
      for (let tick = done; tick < Math.min(ticks, done + TURN_TICKS); tick++) await tallies[index].timeTick(pool);
    }
  }
  for (const [index, pool] of pools.entries()) await tallies[index].finish(pool);
}

async function timeWorlds(blueprint: Blueprint, options: BenchOptions, tallies: Tally[], show: Show) {
  const pools: WorldPool[] = [];
  try {
    for (const workers of options.workers) {
      const pool = await WorldPool.create(blueprint, workers);
      pools.push(pool);
      if (options.resort) bringResortForward(pool, options.warmup + Math.ceil(options.ticks / 2));
      await warmUp(pool, options.warmup, show);
    }
    await timeInTurns(pools, tallies, options.ticks, show);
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

export async function benchmark(options: BenchOptions, show: Show) {
  if (options.creatures) requireRoomFor(options.creatures, options.workers);
  const blueprint = await blueprintFor(options);
  if (!options.creatures) requireMemory(sizeOfPlan(blueprint.plan), options.workers);
  const tallies = options.workers.map(() => new Tally());
  for (let round = 0; round < options.repeat; round++) await timeWorlds(blueprint, options, tallies, show);
  const { width, depth } = blueprint.plan.terrain;
  return {
    hardware: describeHardware(),
    squares: [width, depth].map((side) => Math.ceil(side / MAP_SQUARE)),
    layout: options.layout,
    ticks: options.ticks,
    warmup: options.warmup,
    repeat: options.repeat,
    runs: tallies.map((tally, index) => tally.summary(options.workers[index])),
  };
}

export type BenchReport = Awaited<ReturnType<typeof benchmark>>;
