import type { Pace } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { namesOfBands } from '../../workers/sim/world/bands.ts';
import { reject, type Verdict } from '../../workers/sim/world/inputs.ts';
import type { AdminInput } from '../host/host.ts';
import { Keyring } from '../host/keyring.ts';
import { Metrics } from '../host/metrics.ts';
import { StepRequests } from '../host/step-requests.ts';
import { Refusal } from './parse.ts';
import type { Session } from './session.ts';
import { type Stage, stageFor } from './stage.ts';

export interface ServingOptions {
  /** The admin's. */
  token: string;
  public?: boolean;
  lockstep?: boolean;
  sendRate: number;
  /** Makes the world afresh. Without a seed, as it first was. */
  remake(seed?: number): Promise<WorldPool>;
  log(line: string): void;
  /** A tick that a client asked for has failed, and the world cannot go on. */
  onFault(error: unknown): void;
}

/** A world with its clients, and the say over when it moves. */
export class ServedWorld {
  stage: Stage;
  readonly pace: Pace;
  readonly options: Omit<ServingOptions, 'token'>;
  readonly keyring: Keyring;
  readonly sessions = new Set<Session>();
  readonly metrics = new Metrics({
    tick: () => this.stage.pool.world.tick,
    creatures: () => this.stage.pool.world.totals.living[0],
    clients: () => this.sessions.size,
  });
  private readonly requests = new StepRequests();
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(pool: WorldPool, { token, ...options }: ServingOptions) {
    this.stage = stageFor(pool);
    this.options = options;
    this.keyring = new Keyring(token, options.public ?? false);
    this.pace = { lockstep: options.lockstep ?? false, paused: false, speed: 1 };
  }

  get standsStill(): boolean {
    return this.pace.lockstep || this.pace.paused;
  }

  /** The work has the world to itself: no tick runs, and nobody is told anything else, until it ends. */
  inTurn<Result>(work: (stage: Stage) => Promise<Result>): Promise<Result> {
    const result = this.lastTurn.then(() => work(this.stage));
    this.lastTurn = result.catch(() => undefined);
    return result;
  }

  /** A beat of the clock. */
  tick(): Promise<void> {
    return this.inTurn(async ({ broadcast }) => {
      if (this.standsStill) return;
      await this.run(1);
      await broadcast.show(this.options.sendRate / this.pace.speed);
    });
  }

  /** Resolves with the tick that was reached. `band` is null for an admin, who may step only when no band has a say. */
  async step(asker: object, band: number | null, ticks: number): Promise<number> {
    if (!this.standsStill) throw new Refusal('running', 'The world is running. Pause it, or serve with --lockstep.');
    if (band === null && this.awaited.size > 0)
      throw new Refusal('bands-connected', 'The world waits for the bands that are connected. Only they may step.');
    const reached = this.requests.add(asker, band, ticks);
    this.catchUp();
    const tick = await reached;
    if (tick === null) throw new Refusal('interrupted', 'The world was reset or resumed before the step ended.');
    return tick;
  }

  /** In a world that stands still, the input gets one tick to itself. */
  change(input: AdminInput): Promise<{ verdict: Verdict; tick: number }> {
    return new Promise((resolve) => {
      this.stage.host.submit(input, (verdict, tick) => resolve({ verdict, tick }));
      this.catchUp();
    });
  }

  setPace(change: Partial<Omit<Pace, 'lockstep'>>): Promise<Pace & { tick: number }> {
    return this.inTurn(async ({ pool, broadcast }) => {
      const stops = change.paused && !this.pace.paused;
      Object.assign(this.pace, change);
      if (change.paused === false) this.requests.dropAll();
      if (stops) await Promise.all(Array.from(this.sessions, (session) => session.showAfresh()));
      broadcast.announce({ type: 'pace', tick: pool.world.tick, ...this.pace });
      this.catchUp();
      return { tick: pool.world.tick, ...this.pace };
    });
  }

  reset(seed?: number): Promise<void> {
    return this.inTurn(async (old) => {
      this.stage = stageFor(await this.options.remake(seed));
      old.host.turnAway(reject('reset', 'The world was reset before this could enter.'));
      this.requests.dropAll();
      const bands = namesOfBands(this.stage.pool.world);
      for (const { id, band } of this.keyring.grants) if (band !== null && !bands.includes(band)) this.revoke(id);
      await Promise.all(Array.from(this.sessions, (session) => session.enterAgain()));
      await old.pool.close();
    });
  }

  revoke(id: string): void {
    this.keyring.revoke(id);
    for (const session of this.sessions) {
      if (session.grant.id === id) session.end(new Refusal('revoked', 'This token has been revoked.'));
    }
  }

  /** The others may have been waiting for it. */
  release(session: Session): void {
    this.sessions.delete(session);
    this.requests.drop(session);
    this.catchUp();
  }

  close(): Promise<void> {
    this.requests.dropAll();
    return this.inTurn(({ pool }) => pool.close());
  }

  private get awaited(): ReadonlySet<number> {
    return this.pace.lockstep ? this.stage.broadcast.bandsPresent : new Set();
  }

  private async run(ticks: number): Promise<void> {
    const start = performance.now();
    await this.stage.host.run(ticks);
    this.metrics.tickSeconds.observe((performance.now() - start) / 1000 / ticks);
  }

  /** Runs whatever a world that stands still has been asked for. */
  private catchUp(): void {
    this.inTurn(async ({ pool, host, broadcast }) => {
      if (!this.standsStill) return;
      if (await host.runChanges()) await broadcast.show();
      const stride = this.requests.nextStride(this.awaited);
      if (!stride) return;
      await this.run(stride.ticks);
      if (stride.completes) await broadcast.show();
      stride.finish(pool.world.tick);
      this.catchUp();
    }).catch(this.options.onFault);
  }
}
