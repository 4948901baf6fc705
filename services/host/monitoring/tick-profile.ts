import type { TickCosts } from '../../../proto/answers.ts';

/** Five seconds of a world in real time. */
const KEPT_RUNS = 75;

interface Run {
  ticks: number;
  phaseMs: Record<string, number>;
  workerJobs: number[];
}

/** Where the time of the latest ticks went. */
export class TickProfile {
  private readonly runs: Run[] = [];
  private jobsSoFar: number[];
  private unreported: Record<string, number> = {};

  constructor(jobsSoFar: number[]) {
    this.jobsSoFar = jobsSoFar;
  }

  add(ticks: number, phaseMs: Record<string, number>, jobsSoFar: number[]): void {
    // The counters are 32 bits wide, and wrap.
    const workerJobs = jobsSoFar.map((jobs, worker) => (jobs - this.jobsSoFar[worker]) | 0);
    this.jobsSoFar = jobsSoFar;
    if (this.runs.push({ ticks, phaseMs, workerJobs }) > KEPT_RUNS) this.runs.shift();
    for (const [phase, spent] of Object.entries(phaseMs))
      this.unreported[phase] = (this.unreported[phase] ?? 0) + spent;
  }

  /** The milliseconds that each phase has taken since the last call. */
  takeUnreported(): Record<string, number> {
    const { unreported } = this;
    this.unreported = {};
    return unreported;
  }

  get costs(): TickCosts {
    const ticks = this.runs.reduce((sum, run) => sum + run.ticks, 0);
    const costs: TickCosts = { ticks, tickMs: 0, phaseMs: {}, workerJobs: this.jobsSoFar.map(() => 0) };
    for (const { phaseMs, workerJobs } of this.runs) {
      for (const [phase, spent] of Object.entries(phaseMs)) {
        costs.phaseMs[phase] = (costs.phaseMs[phase] ?? 0) + spent / ticks;
        costs.tickMs += spent / ticks;
      }
      for (const [worker, jobs] of workerJobs.entries()) costs.workerJobs[worker] += jobs / ticks;
    }
    return costs;
  }
}
