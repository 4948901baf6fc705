import type { Pace } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { namesOfBands } from '../../workers/sim/world/bands.ts';
import { reject, type Verdict } from '../../workers/sim/world/inputs.ts';
import type { AdminInput } from '../host/host.ts';
import type { Keeper } from '../host/keeper.ts';
import { Keyring } from '../host/keyring.ts';
import { Metrics } from '../host/metrics.ts';
import type { Playback } from '../host/playback.ts';
import { PopulationWatch } from '../host/population-watch.ts';
import type { PastOrder } from '../host/recall.ts';
import { StepRequests } from '../host/step-requests.ts';
import { Refusal } from './parse.ts';
import type { Session } from './session.ts';
import { type Stage, stageFor } from './stage.ts';
import { Turns } from './turns.ts';
import { vaultOf } from './vault.ts';

export interface ServingOptions {
  /** The admin's. */
  token: string;
  public?: boolean;
  lockstep?: boolean;
  sendRate: number;
  /** Makes the world afresh: a throwaway one from a seed, by default its first, and a replay at a tick. */
  remake?(seedOrTick?: number): Promise<WorldPool>;
  /** For a stored world, with the orders that it was given in earlier runs. */
  keeper?: Keeper;
  orders?: PastOrder[];
  playback?: Playback;
  log(line: string): void;
  /** Work outside the clock has failed, and the world cannot go on. */
  onFault(error: unknown): void;
}

/** A world with its clients, and the say over when it moves. */
export class ServedWorld {
  readonly options: Omit<ServingOptions, 'token' | 'orders'>;
  readonly keyring: Keyring;
  readonly sessions = new Set<Session>();
  readonly metrics = new Metrics({
    tick: () => this.stage.pool.world.tick,
    creatures: () => this.stage.pool.world.totals.living[0],
    clients: () => this.sessions.size,
  });
  private readonly populations = new PopulationWatch(
    () => this.stage.pool.world,
    this.metrics.registry,
    (line) => this.options.log(line),
  );
  private readonly requests = new StepRequests();
  private readonly turns: Turns;
  /** The pace while the disk has room. */
  private readonly chosen: Pace;

  constructor(pool: WorldPool, { token, orders, ...options }: ServingOptions) {
    const { keeper, playback } = options;
    this.turns = new Turns(stageFor(pool, keeper?.recorder ?? playback, orders), this.sessions, keeper);
    this.options = options;
    this.keyring = new Keyring(token, options.public ?? false, vaultOf(options));
    this.chosen = { lockstep: options.lockstep ?? false, paused: false, speed: 1 };
    if (keeper) keeper.recorder.onChange = () => this.heedDisk();
  }

  get stage(): Stage {
    return this.turns.stage;
  }

  get pace(): Pace {
    return this.options.keeper?.recorder.refusal ? { ...this.chosen, paused: true, reason: 'disk-full' } : this.chosen;
  }

  get standsStill(): boolean {
    return this.pace.lockstep || this.pace.paused;
  }

  /** The work has the world to itself: no tick runs, and nobody is told anything else, until it ends. */
  inTurn<Result>(work: (stage: Stage) => Promise<Result>): Promise<Result> {
    return this.turns.take(work);
  }

  /** A beat of the clock. */
  tick(): Promise<void> {
    return this.inTurn(async ({ broadcast }) => {
      if (this.standsStill) return;
      if (await this.run(1)) await broadcast.show(this.options.sendRate / this.pace.speed);
      else if (this.options.playback) await this.changePace({ paused: true, reason: 'end-of-history' });
    });
  }

  /** Resolves with the tick that was reached. `band` is null for an admin, who may step only when no band has a say. */
  async step(asker: object, band: number | null, ticks: number): Promise<number> {
    if (!this.chosen.lockstep && !this.chosen.paused)
      throw new Refusal('running', 'The world is running. Pause it, or serve with --lockstep.');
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
    return this.inTurn(() => this.changePace(change));
  }

  /** A replay takes a tick, and any other world a seed. */
  reset(seedOrTick?: number): Promise<void> {
    return this.inTurn(async (old) => {
      const { remake, playback } = this.options;
      if (!remake) throw new Refusal('stored', 'A stored world cannot be reset.');
      this.turns.stage = stageFor(await remake(seedOrTick), playback);
      this.chosen.reason = undefined;
      old.host.turnAway(reject('reset', 'The world was reset before this could enter.'));
      this.requests.dropAll();
      const bands = namesOfBands(this.stage.pool.world);
      const gone = this.keyring.grants.filter(({ band }) => band !== null && !bands.includes(band));
      if (!playback) for (const { id } of gone) await this.revoke(id);
      await this.turns.seatAgain();
      await old.pool.close();
    });
  }

  async revoke(id: string): Promise<void> {
    await this.keyring.revoke(id);
    this.dismissRevoked();
  }

  dismissRevoked(): void {
    for (const session of this.sessions) {
      if (!this.keyring.holds(session.grant))
        session.end(new Refusal('revoked', 'This token has been revoked, or has expired.'));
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
    return this.turns.close();
  }

  private get awaited(): ReadonlySet<number> {
    return this.pace.lockstep ? this.stage.broadcast.bandsPresent : new Set();
  }

  /** Only in a turn. */
  private async changePace(change: Partial<Pace>): Promise<Pace & { tick: number }> {
    const stops = change.paused && !this.chosen.paused;
    if (change.paused === false) {
      this.chosen.reason = undefined;
      this.requests.dropAll();
    }
    Object.assign(this.chosen, change);
    if (stops) await Promise.all(Array.from(this.sessions, (session) => session.showAfresh()));
    const pace = { tick: this.stage.pool.world.tick, ...this.pace };
    this.stage.broadcast.announce({ type: 'pace', ...pace });
    this.catchUp();
    return pace;
  }

  private heedDisk(): void {
    this.inTurn(async ({ host }) => {
      if (host.refusal) host.turnAway(host.refusal);
      await this.changePace({});
    }).catch(this.options.onFault);
  }

  private async run(ticks: number): Promise<boolean> {
    const start = performance.now();
    const ranAll = await this.stage.host.run(ticks);
    const spent = performance.now() - start;
    if (ranAll) this.metrics.tickSeconds.observe(spent / 1000 / ticks);
    if (this.options.keeper) this.options.keeper.checkpointer.workMs += spent;
    this.populations.observe();
    return ranAll;
  }

  /** Runs whatever a world that stands still has been asked for. */
  private catchUp(): void {
    if (this.turns.isClosed) return;
    this.inTurn(async ({ pool, host, broadcast }) => {
      const { keeper, playback } = this.options;
      if (!this.standsStill || keeper?.recorder.refusal) return;
      if (await host.runChanges()) await broadcast.show();
      const stride = this.requests.nextStride(this.awaited);
      if (!stride) return;
      const from = pool.world.tick;
      try {
        await this.run(stride.ticks);
        if (stride.completes && pool.world.tick > from) await broadcast.show();
      } catch (error) {
        await this.turns.mend(error);
      }
      if (stride.completes) await keeper?.recorder.flush();
      const { tick } = this.stage.pool.world;
      // A step beyond the end of a replay is answered with the tick at which it ends.
      stride.finish(tick, playback ? stride.ticks : tick - from);
      this.catchUp();
    }).catch(this.options.onFault);
  }
}
