import type { ClusterReport } from '../../proto/answers.ts';
import type { Pace } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { namesOfBands, reject } from '../../workers/sim/index.ts';
import { type Grant, TokenStore } from '../access/token-store.ts';
import { tokenTableOf } from '../access/token-table.ts';
import { accountOf } from '../access/viewpoint.ts';
import { ClientError } from '../client-error.ts';
import { Attendance } from '../social/attendance.ts';
import type { Persistence } from '../store/live/persistence.ts';
import { addClusterMetrics, reportCluster } from './monitoring/cluster-report.ts';
import { Metrics } from './monitoring/metrics.ts';
import { PopulationMonitor } from './monitoring/population-monitor.ts';
import type { ServingOptions } from './options.ts';
import { PaceController } from './pace-controller.ts';
import { FairScheduler } from './scheduler.ts';
import { type Client, Supervisor } from './supervisor.ts';
import { createInstance, type WorldInstance } from './world-instance.ts';

type Work<Result> = (instance: WorldInstance) => Promise<Result>;

async function checkpointAge({ storage }: Persistence): Promise<number> {
  const checkpoints = await storage.call((store) => store.checkpoints());
  return (Date.now() - (checkpoints.at(-1)?.madeAt ?? 0)) / 1000;
}

/** A running world and its clients. The routes and the sockets reach it only through this. */
export class ServedWorld {
  readonly options: Omit<ServingOptions, 'token' | 'orders'>;
  readonly tokens: TokenStore;
  readonly attendance: Attendance;
  readonly clients = new Set<Client>();
  readonly scheduler = new FairScheduler();
  readonly metrics = new Metrics();
  private readonly supervisor: Supervisor;
  private readonly paceController: PaceController;

  constructor(pool: WorldPool, { token, orders, ...options }: ServingOptions) {
    const { persistence, playback } = options;
    this.options = options;
    this.attendance = new Attendance(persistence?.storage);
    const instance = createInstance(pool, persistence?.journal ?? playback, orders);
    this.supervisor = new Supervisor(instance, this.scheduler, this.clients, options);
    this.tokens = new TokenStore(token, options.public ?? false, tokenTableOf(persistence, playback?.store));
    this.metrics.addReadings({
      tick: () => this.instance.pool.world.tick,
      creatures: () => this.instance.pool.world.totals.living[0],
      paused: () => Number(this.pace.paused),
      clients: () => this.clients.size,
      checkpoint_age_seconds: persistence && (() => checkpointAge(persistence)),
    });
    addClusterMetrics(this.metrics.registry, () => this.clusterReport);
    // A world that stands still has no next tick to do it on.
    if (options.cluster)
      options.cluster.onChange = () => {
        if (!this.supervisor.isClosed) this.runJob(({ pool }) => pool.load([])).catch(options.onFault);
      };
    const populations = new PopulationMonitor(() => this.instance.pool.world, this.metrics.registry, options.log);
    this.paceController = new PaceController(this.supervisor, options, {
      ran: (ticks, milliseconds) => {
        this.metrics.tickSeconds.observe(milliseconds / 1000 / ticks);
        this.metrics.addPhases(this.instance.runner.profile.takeUnreported());
        populations.observe();
      },
      showed: (milliseconds) => this.metrics.sendSeconds.observe(milliseconds / 1000),
    });
  }

  /** Its tables can change at any time, except during a job or a query. */
  get instance(): WorldInstance {
    return this.supervisor.instance;
  }

  get pace(): Pace {
    return this.paceController.pace;
  }

  get clusterReport(): ClusterReport {
    return reportCluster(this.instance.pool, this.options.cluster);
  }

  get waitingFor(): string[] {
    return this.paceController.waitingFor;
  }

  get isStill(): boolean {
    return this.paceController.isStill;
  }

  /** Gives the world to the server's or the admin's work: no tick runs, and nothing else is sent, until it ends. */
  runJob<Result>(work: Work<Result>): Promise<Result> {
    return this.supervisor.runJob(work);
  }

  /** The same, for work that any client can ask for. Outside lockstep, a player's has a budget. */
  runQuery<Result>(grant: Grant, address: string, kind: string, work: Work<Result>): Promise<Result> {
    const isBudgeted = grant.role === 'player' && !this.pace.lockstep;
    return this.supervisor.runQuery({ account: accountOf(grant, address), kind, isBudgeted }, work);
  }

  /** Called by the clock. */
  tick({ withinBudgets = true } = {}): Promise<void> {
    return this.paceController.tick(withinBudgets);
  }

  step: PaceController['step'] = (asker, band, ticks) => this.paceController.step(asker, band, ticks);
  change: PaceController['change'] = (input) => this.paceController.change(input);
  setPace: PaceController['setPace'] = (change) => this.paceController.setPace(change);

  /** A replay takes a tick, and any other world a seed. */
  reset(seedOrTick?: number): Promise<void> {
    return this.runJob(async (old) => {
      const { remake, playback } = this.options;
      if (!remake) throw new ClientError('stored', 'A stored world cannot be reset.');
      this.supervisor.instance = createInstance(await remake(seedOrTick), playback);
      old.runner.rejectWaiting(reject('reset', 'The world was reset before this could enter.'));
      this.paceController.interrupt();
      const bands = namesOfBands(this.instance.pool.world);
      const gone = this.tokens.grants.filter(({ band }) => band !== null && !bands.includes(band));
      if (!playback) for (const { id } of gone) await this.revoke(id);
      this.attendance.clear();
      await this.supervisor.readmitClients();
      await old.pool.close();
    });
  }

  async revoke(id: string): Promise<void> {
    await this.tokens.revoke(id);
    this.closeRevoked();
  }

  /** Its players are told `reason`, if there is one. */
  async revokeTokensOf(band: string, reason?: ClientError): Promise<void> {
    if (reason) for (const client of this.clients) if (client.grant.band === band) client.end(reason);
    await this.tokens.refresh();
    for (const grant of this.tokens.grants) if (grant.band === band) await this.revoke(grant.id);
  }

  /** For a band that has been removed. */
  releaseClientsOf(band: number): Promise<void> {
    return this.runJob(async () => {
      for (const client of this.clients) await client.loseBand(band);
    });
  }

  /** Notes that the bands which are connected have been seen just now. */
  noteAttendance(): void {
    const { pool, broadcast } = this.instance;
    this.attendance.note(broadcast.bandsPresent, pool.world.tick);
  }

  closeRevoked(): void {
    // Many clients share a token, and this runs several times a second.
    const validity = new Map<string, boolean>();
    for (const client of this.clients) {
      const isValid = validity.get(client.grant.id) ?? this.tokens.isValid(client.grant);
      validity.set(client.grant.id, isValid);
      if (!isValid) client.end(new ClientError('revoked', 'This token has been revoked, or has expired.'));
    }
  }

  release(client: Client): void {
    this.clients.delete(client);
    this.paceController.forget(client);
  }

  async close(): Promise<void> {
    this.paceController.interrupt();
    this.noteAttendance();
    await this.attendance.save();
    return this.supervisor.close();
  }
}
