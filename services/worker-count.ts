import { usableCores } from '../workers/pool/cores.ts';

export const MAX_WORKERS = 256;

/** The count that was asked for, or else one for each core that the process may use. */
export function workersOf(options: { workers?: number }): number {
  return options.workers ?? Math.min(MAX_WORKERS, usableCores());
}

/** For shards in one process, which share its cores. */
export function defaultWorkersPerShard(shards: number): number {
  return Math.max(1, Math.floor(workersOf({}) / shards));
}
