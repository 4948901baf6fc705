import type { World } from '../../rules/state/world.ts';

/** One job of a parallel phase. The jobs of a phase may run in any order, on any threads. */
export type Phase = (world: World, job: number) => void;

/** Whoever does the work of a tick. The simulation knows nothing more about threads. */
export interface Crew {
  /** Runs jobs 0 up to `jobs`, and returns when all are done. */
  share(phase: Phase, jobs: number): void;
  /** Runs a serial step on the calling thread. */
  alone(step: (world: World) => void): void;
}
