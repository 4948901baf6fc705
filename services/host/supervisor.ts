import type { Grant } from '../access/token-store.ts';
import type { ClientError } from '../client-error.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Persistence } from '../store/live/persistence.ts';
import type { ServingOptions } from './options.ts';
import type { FairScheduler, Query } from './scheduler.ts';
import { createInstance, type WorldInstance } from './world-instance.ts';

/** A welcomed client, as the host sees it. */
export interface Client {
  readonly grant: Grant;
  /** Welcomes it to the instance that has replaced its own. */
  enterAgain(): Promise<void>;
  /** If it commands that band, which has been removed, it goes on without it or ends. */
  loseBand(band: number): Promise<void>;
  end(reason: ClientError): void;
}

/** Runs work on the current instance through the scheduler, and rebuilds a stored world's when its workers fail. */
export class Supervisor {
  instance: WorldInstance;
  isClosed = false;
  private readonly scheduler: FairScheduler;
  private readonly clients: ReadonlySet<Client>;
  private readonly persistence: Persistence | undefined;
  private readonly cluster: Cluster | undefined;
  private fatalError: unknown;

  constructor(
    instance: WorldInstance,
    scheduler: FairScheduler,
    clients: ReadonlySet<Client>,
    { persistence, cluster }: Pick<ServingOptions, 'persistence' | 'cluster'>,
  ) {
    this.cluster = cluster;
    this.instance = instance;
    this.scheduler = scheduler;
    this.clients = clients;
    this.persistence = persistence;
  }

  runJob<Result>(work: (instance: WorldInstance) => Promise<Result>): Promise<Result> {
    return this.scheduler.run(() => this.retrying(work));
  }

  runQuery<Result>(query: Query, work: (instance: WorldInstance) => Promise<Result>): Promise<Result> {
    return this.scheduler.query(query, () => this.retrying(work));
  }

  /** The last job, which runs even if the workers have failed. */
  close(): Promise<void> {
    this.isClosed = true;
    return this.scheduler.run(async () => {
      this.fatalError ??= new Error('The world has been closed.');
      const { pool } = this.instance;
      try {
        await this.cluster?.untilLeased();
        await this.persistence?.close(pool);
      } finally {
        await pool.close();
      }
    });
  }

  /** Only in a job or a query. It throws the error again, unless a worker's fault caused it and the world is stored. */
  async recover(error: unknown): Promise<void> {
    const { persistence, instance: old } = this;
    if (!persistence || !old.pool.fault) throw error;
    if (this.fatalError) throw this.fatalError;
    const { pool, orders, lastVerdicts } = await persistence.rebuild(old.pool).catch((reason) => {
      this.fatalError = reason;
      throw reason;
    });
    old.runner.answerEntering(lastVerdicts, pool.world.tick);
    this.instance = createInstance(pool, persistence.journal, orders);
    const entered = this.readmitClients();
    old.runner.handChangesTo(this.instance.runner);
    old.intake.handOver(this.instance.intake);
    await entered.catch((next) => this.recover(next));
  }

  /** Only in a job or a query, once the instance has been replaced. */
  async readmitClients(): Promise<void> {
    await Promise.all(Array.from(this.clients, (client) => client.enterAgain()));
  }

  /** Work that a worker's fault cuts short starts again on the new instance. */
  private async retrying<Result>(work: (instance: WorldInstance) => Promise<Result>): Promise<Result> {
    for (;;) {
      try {
        if (this.cluster) await this.cluster.untilLeased();
        if (this.persistence && this.instance.pool.fault) throw this.instance.pool.fault;
        return await work(this.instance);
      } catch (error) {
        await this.recover(error);
      }
    }
  }
}
