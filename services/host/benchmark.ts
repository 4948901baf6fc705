import { availableParallelism, cpus, totalmem } from 'node:os';
import type { Blueprint } from '../../workers/create.ts';
import type { Activity } from '../../workers/measure.ts';
import { WorldPool } from '../../workers/pool.ts';
import { MAP_SQUARE } from '../../workers/sim/math/units.ts';
import { blueprintOf, loadBlueprint } from '../scenario/load.ts';
import type { Layout } from '../scenario/wildlife.ts';

const CREATURES_PER_SQUARE = 3900;
const DEFAULT_CREATURES = 100_000;
/** The worlds take turns of this many ticks, so that a noisy spell on the machine falls on all of them. */
const TURN_TICKS = 4;
const WARMUP_BATCH = 50;

export interface BenchOptions {
  creatures?: number;
  workers: number[];
  ticks: number;
  warmup: number;
  repeat: number;
  layout: Layout;
  scenario?: string;
  seed?: number;
}

function blueprintFor({ creatures, scenario, layout, seed }: BenchOptions): Promise<Blueprint> {
  if (scenario !== undefined && creatures === undefined) return loadBlueprint(scenario, { layout, seed });
  const wildlife = creatures ?? DEFAULT_CREATURES;
  const east = Math.max(1, Math.round(Math.sqrt(wildlife / CREATURES_PER_SQUARE)));
  const south = Math.max(1, Math.round(wildlife / CREATURES_PER_SQUARE / east));
  const overrides = { wildlife, squares: [east, south] as [number, number], layout, seed };
  return scenario === undefined ? blueprintOf({}, overrides) : loadBlueprint(scenario, overrides);
}

const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

/** The measurements for one worker count, over all repeats. */
class Tally {
  private readonly tickMs: number[] = [];
  private readonly phaseMs = new Map<string, number>();
  private readonly activities: Activity[] = [];
  private readonly heapBytes: number[] = [];
  private readonly hashes = new Set<string>();
  private population = 0;

  /** Timed from the main thread, one tick a round of tasks, as `serve` runs them. Counting is left out of the time. */
  async timeTick(pool: WorldPool): Promise<void> {
    const start = performance.now();
    const { measures } = await pool.advance({ ticks: 1, events: 'orders', measure: true });
    this.tickMs.push(performance.now() - start);
    for (const [phase, ms] of Object.entries(measures?.phaseMs ?? {}))
      this.phaseMs.set(phase, (this.phaseMs.get(phase) ?? 0) + ms);
    if (measures?.heapBytes != null) this.heapBytes.push(measures.heapBytes);
    this.activities.push(await pool.read('activity'));
  }

  async finish(pool: WorldPool): Promise<void> {
    this.population = pool.world.totals.living[0];
    this.hashes.add(await pool.read('hash'));
  }

  summary(workers: number) {
    const sorted = this.tickMs.toSorted((a, b) => a - b);
    const quantile = (share: number) => sorted[Math.ceil(share * sorted.length) - 1];
    const shareOf = (count: keyof Activity) =>
      mean(this.activities.map((tick) => tick[count] / Math.max(1, tick.living)));
    return {
      workers,
      population: this.population,
      meanTickMs: mean(sorted),
      medianTickMs: quantile(0.5),
      p99TickMs: quantile(0.99),
      worstTickMs: quantile(1),
      phases: Object.fromEntries([...this.phaseMs].map(([phase, ms]) => [phase, ms / sorted.length])),
      activity: {
        moving: shareOf('moving'),
        holdingTarget: shareOf('holdingTarget'),
        fighting: shareOf('fighting'),
        fewestFighting: this.activities.reduce((fewest, { fighting }) => Math.min(fewest, fighting), Infinity),
      },
      // The leading worker does about its share of the creatures, and all of the serial steps.
      heapBytesPerCreatureTick: (mean(this.heapBytes) * workers) / Math.max(1, this.population) || 0,
      hash: [...this.hashes].join(' '),
    };
  }
}

async function timeWorlds(blueprint: Blueprint, options: BenchOptions, tallies: Tally[], show: (text: string) => void) {
  const pools: WorldPool[] = [];
  try {
    for (const workers of options.workers) {
      const pool = await WorldPool.create(blueprint, workers);
      pools.push(pool);
      while (pool.world.tick < options.warmup) {
        show(`warming up on ${workers} workers: tick ${pool.world.tick} of ${options.warmup}`);
        await pool.advance({ ticks: Math.min(WARMUP_BATCH, options.warmup - pool.world.tick), measure: true });
      }
    }
    for (let done = 0; done < options.ticks; done += TURN_TICKS) {
      show(`timing: tick ${done} of ${options.ticks}`);
      for (const [index, pool] of pools.entries()) {
        for (let tick = done; tick < Math.min(options.ticks, done + TURN_TICKS); tick++)
          await tallies[index].timeTick(pool);
      }
    }
    for (const [index, pool] of pools.entries()) await tallies[index].finish(pool);
  } finally {
    await Promise.all(pools.map((pool) => pool.close()));
  }
}

export async function benchmark(options: BenchOptions, show: (text: string) => void) {
  const blueprint = await blueprintFor(options);
  const tallies = options.workers.map(() => new Tally());
  for (let round = 0; round < options.repeat; round++) await timeWorlds(blueprint, options, tallies, show);
  const { width, depth } = blueprint.plan.terrain;
  return {
    hardware: {
      cpu: cpus()[0]?.model.trim() ?? 'unknown',
      cores: availableParallelism(),
      memoryBytes: totalmem(),
      platform: `${process.platform} ${process.arch}`,
      node: process.versions.node,
    },
    squares: [width, depth].map((side) => Math.ceil(side / MAP_SQUARE)),
    layout: options.layout,
    ticks: options.ticks,
    warmup: options.warmup,
    repeat: options.repeat,
    runs: tallies.map((tally, index) => tally.summary(options.workers[index])),
  };
}

export type BenchReport = Awaited<ReturnType<typeof benchmark>>;
