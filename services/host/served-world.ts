import type { Pace } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { namesOfBands, reject } from '../../workers/sim/index.ts';
import { type ConnectionLimits, connectionLimitsOf } from '../access/limits.ts';
import { type Grant, TokenStore } from '../access/token-store.ts';
import { tokenTableOf } from '../access/token-table.ts';
import { accountOf } from '../access/viewpoint.ts';
import { Refusal } from '../client-error.ts';
import { Lobby } from '../sockets/connection-registry.ts';
import type { Session } from '../sockets/session.ts';
import { Outbox } from '../sockets/write-batcher.ts';
import type { PastOrders } from '../store/live/past-orders.ts';
import type { Persistence } from '../store/live/persistence.ts';
import { readingsOf } from '../stream/readings.ts';
import { Metrics } from './monitoring/metrics.ts';
import { PopulationWatch } from './monitoring/population-monitor.ts';
import { Pacer } from './pace-controller.ts';
import type { Playback } from './playback.ts';
import { FairScheduler } from './scheduler.ts';
import { Turns } from './supervisor.ts';
import { type Stage, stageFor } from './world-instance.ts';

export interface ServingOptions extends Partial<ConnectionLimits> {
  /** The admin's. */
  token: string;
  public?: boolean;
  lockstep?: boolean;
  sendRate: number;
  /** Makes the world afresh: a throwaway one from a seed, by default its first, and a replay at a tick. */
  remake?(seedOrTick?: number): Promise<WorldPool>;
  /** For a stored world, with the orders that it was given in earlier runs. */
  persistence?: Persistence;
  orders?: PastOrders;
  playback?: Playback;
  /** For what an operator should know of. */
  log(line: string): void;
  /** Work outside the clock has failed, and the world cannot go on. */
  onFault(error: unknown): void;
}

/** A world with its clients: all that the routes and the sockets reach it through. */
export class ServedWorld {
  readonly options: Omit<ServingOptions, 'token' | 'orders'>;
  readonly tokens: TokenStore;
  readonly sessions = new Set<Session>();
  readonly lobby: Lobby;
  readonly outbox = new Outbox();
  /** Whatever a client can ask for at will goes through here, before it takes a turn. */
  readonly scheduler = new FairScheduler();
  readonly metrics: Metrics;
  private readonly turns: Turns;
  private readonly pacer: Pacer;

  constructor(pool: WorldPool, { token, orders, ...options }: ServingOptions) {
    const { persistence, playback } = options;
    this.options = options;
    this.turns = new Turns(stageFor(pool, persistence?.journal ?? playback, orders), this.sessions, persistence);
    this.tokens = new TokenStore(token, options.public ?? false, tokenTableOf(options));
    this.lobby = new Lobby(connectionLimitsOf(options));
    this.metrics = new Metrics(readingsOf(this));
    const populations = new PopulationWatch(() => this.stage.pool.world, this.metrics.registry, options.log);
    this.pacer = new Pacer(this.turns, options, {
      ran: (ticks, milliseconds) => {
        this.metrics.tickSeconds.observe(milliseconds / 1000 / ticks);
        this.metrics.addPhases(this.stage.broadcast.profile.takeUntold());
        populations.observe();
      },
      showed: (milliseconds) => this.metrics.sendSeconds.observe(milliseconds / 1000),
    });
  }

  get stage(): Stage {
    return this.turns.stage;
  }

  get pace(): Pace {
    return this.pacer.pace;
  }

  get standsStill(): boolean {
    return this.pacer.standsStill;
  }

  /** The work has the world to itself: no tick runs, and nobody is told anything else, until it ends. */
  inTurn<Result>(work: (stage: Stage) => Promise<Result>): Promise<Result> {
    return this.turns.take(work);
  }

  /** For work that a client can ask for at will. Outside lockstep, a player's has a budget. */
  query<Result>(grant: Grant, address: string, kind: string, work: () => Promise<Result>): Promise<Result> {
    const isBudgeted = grant.role === 'player' && !this.pace.lockstep;
    return this.scheduler.query({ account: accountOf(grant, address), kind, isBudgeted }, work);
  }

  /** A beat of the clock. */
  tick({ withinBudgets = true } = {}): Promise<void> {
    return this.scheduler.run(() => this.pacer.tick(withinBudgets));
  }

  step: Pacer['step'] = (asker, band, ticks) => this.pacer.step(asker, band, ticks);
  change: Pacer['change'] = (input) => this.pacer.change(input);
  setPace: Pacer['setPace'] = (change) => this.pacer.setPace(change);

  /** A replay takes a tick, and any other world a seed. */
  reset(seedOrTick?: number): Promise<void> {
    return this.inTurn(async (old) => {
      const { remake, playback } = this.options;
      if (!remake) throw new Refusal('stored', 'A stored world cannot be reset.');
      this.turns.stage = stageFor(await remake(seedOrTick), playback);
      old.host.turnAway(reject('reset', 'The world was reset before this could enter.'));
      this.pacer.interrupt();
      const bands = namesOfBands(this.stage.pool.world);
      const gone = this.tokens.grants.filter(({ band }) => band !== null && !bands.includes(band));
      if (!playback) for (const { id } of gone) await this.revoke(id);
      await this.turns.seatAgain();
      await old.pool.close();
    });
  }

  async revoke(id: string): Promise<void> {
    await this.tokens.revoke(id);
    this.dismissRevoked();
  }

  dismissRevoked(): void {
    // Many sessions share a token, and this runs several times a second.
    const stillHeld = new Map<string, boolean>();
    for (const session of this.sessions) {
      const isHeld = stillHeld.get(session.grant.id) ?? this.tokens.holds(session.grant);
      stillHeld.set(session.grant.id, isHeld);
      if (!isHeld) session.end(new Refusal('revoked', 'This token has been revoked, or has expired.'));
    }
  }

  release(session: Session): void {
    this.sessions.delete(session);
    this.pacer.forget(session);
  }

  close(): Promise<void> {
    this.pacer.interrupt();
    return this.turns.close();
  }
}
