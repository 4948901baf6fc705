/** The real barrier with a stopwatch round every job. This file is also the entry of its helper threads. */
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { allocateBarrier, Barrier } from '../../workers/barrier.ts';
import { restoreWorld, type SavedWorld } from '../../workers/saved.ts';
import type { Crew, Phase } from '../../workers/sim/phases/crew.ts';
import { PARALLEL_PHASES, tick } from '../../workers/sim/tick.ts';
import { allocateWorld, openWorld, type WorldMemory } from '../../workers/sim/world/world.ts';

interface Seat {
  memory: WorldMemory;
  barrier: SharedArrayBuffer;
  jobMs: Float64Array;
  thread: number;
}

/** One meeting at the barrier. */
export interface TimedPhase {
  wallMs: number;
  jobMs: number[];
}

const SHIFT = 1;
const MOST_JOBS = 1 << 20;

function sit({ memory, barrier, jobMs, thread }: Seat) {
  const world = openWorld(memory);
  const phases = PARALLEL_PHASES.map(
    (phase): Phase =>
      (_, job) => {
        const start = performance.now();
        phase(world, job);
        jobMs[job] = performance.now() - start;
      },
  );
  return { world, phases, barrier: new Barrier(world, phases, barrier, thread, true) };
}

/** Runs `untimed` ticks for the compiler's sake, and returns the parallel phases of each of the `ticks` after them. */
export async function timeJobs({ plan, land, state }: SavedWorld, workers: number, untimed: number, ticks: number) {
  const jobMs = new Float64Array(new SharedArrayBuffer(MOST_JOBS * Float64Array.BYTES_PER_ELEMENT));
  const seat = { memory: allocateWorld(plan, land), barrier: allocateBarrier(workers), jobMs, thread: 0 };
  const helpers = Array.from(
    { length: workers - 1 },
    (_, index) => new Worker(new URL(import.meta.url), { workerData: { ...seat, thread: index + 1 } }),
  );
  const { world, phases, barrier } = sit(seat);
  const timed: TimedPhase[] = [];
  const crew: Crew = {
    alone: (step) => barrier.alone(step),
    share(phase, jobs) {
      const start = performance.now();
      barrier.share(phases[PARALLEL_PHASES.indexOf(phase)], jobs);
      timed.push({ wallMs: performance.now() - start, jobMs: [...jobMs.subarray(0, jobs)] });
    },
  };
  try {
    await Promise.all(helpers.map((helper) => once(helper, 'message')));
    restoreWorld(world, crew, state);
    return Array.from({ length: untimed + ticks }, () => {
      timed.length = 0;
      tick(world, crew, []);
      return [...timed];
    }).slice(untimed);
  } finally {
    barrier.endShift(SHIFT);
    await Promise.all(helpers.map((helper) => helper.terminate()));
  }
}

if (!isMainThread) {
  const { barrier } = sit(workerData);
  parentPort?.postMessage('seated');
  barrier.help(SHIFT);
}
