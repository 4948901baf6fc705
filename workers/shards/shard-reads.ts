import { countBusy } from '../queries/activity.ts';
import { countBySpecies } from '../queries/audit.ts';
import type { World } from '../sim/index.ts';
import { findClashesHere } from '../stream/clashes.ts';
import { countLivingInGrid } from '../stream/density.ts';
import { quantiseHeld } from '../stream/quantised-tiles.ts';
import { countLivingBySquare } from '../stream/squares.ts';

/** The reads that `acrossShards` may ask for. */
const SHARD_READS = [countBusy, countBySpecies, countLivingBySquare, countLivingInGrid, findClashesHere, quantiseHeld];

export function runShardRead(world: World, name: string, argument: unknown): unknown {
  const read = SHARD_READS.find((one) => one.name === name);
  if (!read) throw new Error(`${name} is not among SHARD_READS.`);
  return read(world, argument as never);
}
