import type { OpenPool } from '../../workers/pool/pool.ts';
import { onWorkers } from '../../workers/pool/pool.ts';
import { localHosts } from '../../workers/shards/hosts.ts';
import { ShardedPool } from '../../workers/shards/sharded-pool.ts';
import { requireMemory, sizeOfPlan } from '../memory-estimate.ts';
import { defaultWorkersPerShard, workersOf } from '../worker-count.ts';
import type { Cluster } from './cluster.ts';
import type { NatsOptions } from './connect.ts';

export const DEFAULT_CLUSTER = 'default';
export const MAX_SHARDS = 256;
/** A command that runs to an end waits this long for a node, once all are gone. */
const NODE_TIMEOUT_MS = 30_000;
export interface PlacementOptions extends Partial<NatsOptions> {
  /** For each shard. */
  workers?: number;
  shards?: number;
}

/** Where a command's worlds run: whole in this process, in shards here, or in shards on nodes. */
export interface Placement {
  open: OpenPool;
  cluster?: Cluster;
}

export function placeHere({ shards = 1, workers }: PlacementOptions): Placement {
  if (shards === 1) return { open: onWorkers(workersOf({ workers })) };
  const each = workers ?? defaultWorkersPerShard(shards);
  return {
    open(source) {
      // The coordinator has a row for everyone, and the shards between them have another.
      requireMemory(sizeOfPlan(source.plan), [1, each * shards]);
      return ShardedPool.open(source, localHosts(each), shards);
    },
  };
}

/** Whoever has taken the cluster over may be running this world, so nothing more is written, not even a checkpoint. */
function stopAtOnce(log: (line: string) => void, { message }: Error): never {
  log(`Stopping at once. ${message}`);
  process.exit(2);
}

async function placeOnCluster(cluster: Cluster, options: PlacementOptions): Promise<Placement> {
  const { shards } = options;
  if (shards !== undefined) await cluster.requireNodes(shards);
  else if (cluster.nodes.length === 0) {
    cluster.bus.log(`The cluster "${cluster.bus.cluster}" has no nodes, so the world runs in this process.`);
    return { ...placeHere(options), cluster };
  }
  return { cluster, open: (source) => ShardedPool.open(source, cluster, shards ?? MAX_SHARDS, shards !== undefined) };
}

export async function withPlacement<Result>(
  options: PlacementOptions,
  log: (line: string) => void,
  use: (placement: Placement) => Promise<Result>,
): Promise<Result> {
  const { nats, cluster: name = DEFAULT_CLUSTER } = options;
  if (nats === undefined) return use(placeHere(options));
  // Loaded only when it is needed, as most worlds have no cluster.
  const [{ Bus }, { Cluster }] = await Promise.all([import('./bus.ts'), import('./cluster.ts')]);
  const bus = await Bus.connect({ ...options, nats, cluster: name }, log);
  const cluster = await Cluster.take(bus, (error) => stopAtOnce(log, error));
  cluster.nodeTimeoutMs = NODE_TIMEOUT_MS;
  try {
    return await use(await placeOnCluster(cluster, options));
  } finally {
    await cluster.close();
  }
}
