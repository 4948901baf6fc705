import type { WorldPool } from '../../../workers/pool/pool.ts';
import type { Activity } from '../../../workers/queries/activity.ts';
import type { ShardStatus, Traffic } from '../../../workers/shards/coordinator.ts';
import { SHARED_WORK } from '../../../workers/sim/index.ts';

const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

/** Bytes, rounds and waiting are for one tick. */
function summariseShards({ traffic: before }: ShardStatus, { traffic, loads, tableBytes }: ShardStatus) {
  const aTick = (figure: (some: Traffic) => number) =>
    (figure(traffic) - figure(before)) / Math.max(1, traffic.steps - before.steps);
  return {
    count: loads.length,
    ghosts: loads.reduce((sum, { ghosts }) => sum + ghosts, 0),
    largestShare: Math.max(...loads.map((load) => load.tableBytes)) / tableBytes,
    ghostBytes: aTick(({ bytes }) => bytes.ghosts),
    censusBytes: aTick(({ bytes }) => bytes.census),
    herdBytes: aTick(({ bytes }) => bytes.herds),
    requestBytes: aTick(({ bytes }) => bytes.requests),
    extraRounds: aTick(({ extraRounds }) => extraRounds),
    waitingMs: aTick(({ waitingMs }) => waitingMs),
  };
}

/** The measurements for one worker count, over all repeats. */
export class TickStats {
  private readonly tickMs: number[] = [];
  private readonly phaseMs = new Map<string, number>();
  private readonly activities: Activity[] = [];
  private readonly heapBytes: number[] = [];
  private readonly hashes = new Set<string>();
  private population = 0;
  private resorts = 0;
  /** Before the first timed tick was over, and after the last. */
  private shards: ShardStatus[] = [];

  /** Timed from the main thread, one tick a round of tasks, as `serve` runs them. Counting is left out of the time. */
  async timeTick(pool: WorldPool): Promise<void> {
    const start = performance.now();
    const { measures, shards } = await pool.advance({ ticks: 1, events: 'orders', measure: true });
    this.tickMs.push(performance.now() - start);
    if (shards) this.shards = [this.shards[0] ?? shards, shards];
    if (measures?.phaseMs.moveColumn !== undefined) this.resorts++;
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
    const phases = Object.fromEntries([...this.phaseMs].map(([phase, ms]) => [phase, ms / sorted.length]));
    const parallelMs = SHARED_WORK.reduce((sum, { name }) => sum + (phases[name] ?? 0), 0);
    return {
      workers,
      population: this.population,
      meanTickMs: mean(sorted),
      medianTickMs: quantile(0.5),
      p99TickMs: quantile(0.99),
      worstTickMs: quantile(1),
      phases,
      // Everything else counts as serial, including the dispatch of tasks.
      serialShare: 1 - parallelMs / mean(sorted),
      resorts: this.resorts,
      activity: {
        moving: shareOf('moving'),
        holdingTarget: shareOf('holdingTarget'),
        fighting: shareOf('fighting'),
        fewestFighting: this.activities.reduce((fewest, { fighting }) => Math.min(fewest, fighting), Infinity),
      },
      // The leading worker does about its share of the creatures, and all of the serial steps.
      heapBytesPerCreatureTick: (mean(this.heapBytes) * workers) / Math.max(1, this.population) || 0,
      shards: this.shards.length > 0 ? summariseShards(this.shards[0], this.shards[1]) : undefined,
      hash: [...this.hashes].join(' '),
    };
  }
}
