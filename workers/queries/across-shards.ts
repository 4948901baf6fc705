import type { World } from '../sim/index.ts';

/** The answers of a read that scans every creature: one from each shard, or the whole world's. List it in SHARD_READS. */
export function acrossShards<Argument, Answer>(
  world: World,
  read: (world: World, argument: Argument) => Answer,
  argument: Argument,
): Answer[] {
  return world.shards ? (world.shards.ask(read.name, argument) as Answer[]) : [read(world, argument)];
}

/** For answers that are counts. */
export function sumAcrossShards<Argument>(
  world: World,
  read: (world: World, argument: Argument) => Int32Array,
  argument: Argument,
): Int32Array {
  return acrossShards(world, read, argument).reduce((sums, counts) => sums.map((sum, index) => sum + counts[index]));
}
