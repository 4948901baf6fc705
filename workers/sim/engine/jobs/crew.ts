/** Work that is cut into jobs, which may run in any order, on any threads. */
export interface Jobs<World> {
  readonly name: string;
  /** Whether workers compile `run` to WebAssembly. It, and all that it calls, must then keep to the compiler's subset. */
  readonly isCompiled: boolean;
  count(world: World): number;
  run(world: World, job: number): void;
}

/** Whoever does the work of a tick. The simulation knows nothing more about threads. */
export interface CrewOf<World> {
  /** Returns when all the jobs are done. */
  share(jobs: Jobs<World>): void;
  /** Runs a serial step on the calling thread. */
  alone(step: (world: World) => void): void;
}
