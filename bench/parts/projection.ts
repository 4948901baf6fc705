import type { TimedPhase } from '../../workers/pool/measure.ts';
import { median, sum } from '../timing.ts';

const CORES = [1, 2, 4, 8, 16, 32, 64];

/** How long the jobs take if each goes to the first core that is free. */
function durationOn(cores: number, jobMs: number[]): number {
  const busyUntil: number[] = Array(cores).fill(0);
  for (const ms of jobMs) busyUntil[busyUntil.indexOf(Math.min(...busyUntil))] += ms;
  return Math.max(...busyUntil);
}

const workOf = (phases: TimedPhase[]) => sum(phases.map(({ jobMs }) => sum(jobMs)));

/** The share of the parallel phases that a worker spends idle. */
export function waitingShare(phases: TimedPhase[], workers: number): number {
  return 1 - workOf(phases) / (workers * sum(phases.map(({ wallMs }) => wallMs)));
}

/** Assumes that a job costs the same on any number of cores, which ignores memory bandwidth. */
export function project(ticks: TimedPhase[][], serialMs: number, workMs: number) {
  return CORES.map((cores) => {
    // The median, since one job that the system interrupted would set the pace of many cores.
    const shares = ticks.map((phases) => sum(phases.map(({ jobMs }) => durationOn(cores, jobMs))) / workOf(phases));
    const tickMs = serialMs + workMs * median(shares);
    return { cores, tickMs, speedUp: (serialMs + workMs) / tickMs };
  });
}
