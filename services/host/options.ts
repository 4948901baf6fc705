import type { Intro } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import type { ConnectionLimits } from '../access/limits.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { PastOrders } from '../store/live/past-orders.ts';
import type { Persistence } from '../store/live/persistence.ts';
import type { Playback } from './playback.ts';

export interface ServingOptions extends Partial<ConnectionLimits> {
  /** The admin's. */
  token: string;
  public?: boolean;
  lockstep?: boolean;
  /** For how many seconds lockstep waits for a band. By default, for ever. */
  stepTimeout?: number;
  sendRate: number;
  /** Makes the world afresh: a throwaway one from a seed, by default its first, and a replay at a tick. */
  remake?(seedOrTick?: number): Promise<WorldPool>;
  /** What a throwaway world's scenario is there to show. */
  intro?: Intro;
  /** For a stored world, with the orders that it was given in earlier runs. */
  persistence?: Persistence;
  orders?: PastOrders;
  playback?: Playback;
  /** If it is served with --nats. */
  cluster?: Cluster;
  /** For what an operator should know of. */
  log(line: string): void;
  /** Work outside the clock has failed, and the world cannot go on. */
  onFault(error: unknown): void;
}
