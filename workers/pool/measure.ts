import { getHeapStatistics } from 'node:v8';
import type { Crew, SharedWork, World } from '../sim/index.ts';

export interface MeasurableCrew extends Crew {
  /** Whether it runs WebAssembly in place of the phases that it is given. */
  readonly isCompiled?: boolean;
  timeJobs?(phase: SharedWork): number[];
}

/** The time of each phase alone, the heap's growth as well, or the time of each job too. */
export type MeasureDetail = 'phases' | true | 'jobs';

/** One meeting at the barrier. */
export interface TimedPhase {
  wallMs: number;
  jobMs: number[];
}

export interface Measures {
  /** Empty unless jobs were timed. */
  timedPhases: TimedPhase[];
  phaseMs: Record<string, number>;
  /** How much the leading worker's heap grew, or null if it was not read or a collection ran meanwhile. */
  heapBytes: number | null;
  /** Whether the phases ran as WebAssembly. */
  isCompiled: boolean;
}

/** The bundler numbers a function whose name is taken. */
const unnumbered = (name: string): string => name.replace(/\$\d+$/, '');

/** Passes work on to another crew, and times it by phase. */
export class MeasuringCrew implements Crew {
  private readonly crew: MeasurableCrew;
  private readonly timesJobs: boolean;
  private readonly timedPhases: TimedPhase[] = [];
  private readonly phaseMs: Record<string, number> = {};
  private readonly heapAtStart: number | null;

  constructor(crew: MeasurableCrew, detail: MeasureDetail) {
    this.crew = crew;
    this.timesJobs = detail === 'jobs';
    this.heapAtStart = detail === 'phases' ? null : getHeapStatistics().used_heap_size;
  }

  share(phase: SharedWork): void {
    let jobMs: number[] | undefined;
    const wallMs = this.time(phase.name, () => {
      jobMs = this.timesJobs ? this.crew.timeJobs?.(phase) : undefined;
      if (!jobMs) this.crew.share(phase);
    });
    if (jobMs) this.timedPhases.push({ wallMs, jobMs });
  }

  alone(step: (world: World) => void): void {
    this.time(step.name, () => this.crew.alone(step));
  }

  measures(): Measures {
    const grown = this.heapAtStart === null ? -1 : getHeapStatistics().used_heap_size - this.heapAtStart;
    return {
      timedPhases: this.timedPhases,
      phaseMs: Object.fromEntries(Object.entries(this.phaseMs).map(([name, spent]) => [unnumbered(name), spent])),
      heapBytes: grown >= 0 ? grown : null,
      isCompiled: this.crew.isCompiled ?? false,
    };
  }

  private time(name: string, work: () => void): number {
    const start = performance.now();
    work();
    const spent = performance.now() - start;
    this.phaseMs[name] = (this.phaseMs[name] ?? 0) + spent;
    return spent;
  }
}
