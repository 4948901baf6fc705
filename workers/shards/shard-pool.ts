import type { MessagePort } from 'node:worker_threads';
import { isWorthCompiling } from '../pool/arena.ts';
import { HANG_MS, WorldPool } from '../pool/pool.ts';
import type { WorkerTask } from '../pool/worker.ts';
import type { TerrainMemory, WorldPlan } from '../sim/index.ts';
import type { Send } from './messages.ts';
import { ThreadLink } from './thread-link.ts';

/** All that a shard needs before its first step. */
export interface ShardWorld {
  plan: WorldPlan;
  land: TerrainMemory;
  /** In the whole world. */
  living: number;
}

/** The worker threads that run one shard. */
export class ShardPool extends WorldPool {
  declare link: ThreadLink;

  constructor(
    { plan, land, living }: ShardWorld,
    index: number,
    workers: number,
    send: Send,
    onFault: (error: Error) => void,
  ) {
    super(plan, land, workers);
    this.link = new ThreadLink(send);
    this.compiles = isWorthCompiling(living, 0, this.compileWish);
    this.watchForHangs(HANG_MS);
    this.change('runShard', { index, ...this.link.workerEnd }).catch(() => this.fault && onFault(this.fault));
  }

  override close(): Promise<void> {
    return super.close().finally(() => this.link.close());
  }

  protected override run(task: WorkerTask) {
    const ports: MessagePort[] = task.role === 'lead' ? [this.link.workerEnd.port] : [];
    return super.run(task, ports);
  }
}
