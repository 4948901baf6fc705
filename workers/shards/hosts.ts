import { hostname } from 'node:os';
import type { Send } from './messages.ts';
import { COORDINATOR } from './messages.ts';
import type { ShardWorld } from './shard-pool.ts';
import { ShardPool } from './shard-pool.ts';
/** A set of shards that run together. They are replaced together too. */
export interface ShardGroup {
  /** For each shard. */
  readonly processes: { host: string; pid: number }[];
  send: Send;
  close(): Promise<void>;
}

export interface GroupListener {
  /** What a shard has sent to the coordinator. */
  receive(bytes: Uint8Array): void;
  /** A shard is gone, with all that it held. */
  onLoss(error: Error): void;
  /** The shards still work, but others would do better. */
  onBetterGroup(): void;
}

/** Somewhere for shards to run. */
export interface ShardHosts {
  /** Whether a world outlives the loss of a shard. It then keeps a checkpoint in memory, and the inputs since. */
  readonly recovers: boolean;
  /** It may wait until it has a host, and may start fewer than `count`. */
  start(world: ShardWorld, count: number, listener: GroupListener): Promise<ShardGroup>;
}

/** In this process, each on `workers` threads of its own. */
export function localHosts(workers: number): ShardHosts {
  return {
    recovers: false,
    async start(world, count, { receive, onLoss }) {
      const pools: ShardPool[] = [];
      const send: Send = (to, bytes) => (to === COORDINATOR ? receive(bytes) : pools[to].link.deliver(bytes));
      const close = async () => void (await Promise.all(pools.map((pool) => pool.close())));
      try {
        for (let index = 0; index < count; index++) pools.push(new ShardPool(world, index, workers, send, onLoss));
      } catch (error) {
        await close();
        throw error;
      }
      return { processes: pools.map(() => ({ host: hostname(), pid: process.pid })), send, close };
    },
  };
}
