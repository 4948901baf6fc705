import type { Pace } from '../../proto/messages.ts';
import type { Verdict } from '../../workers/sim/index.ts';
import { Refusal } from '../client-error.ts';
import type { ServingOptions } from './served-world.ts';
import { StepRequests } from './step-requests.ts';
import type { Turns } from './supervisor.ts';
import type { AdminInput } from './tick-runner.ts';

type PacerOptions = Pick<ServingOptions, 'lockstep' | 'sendRate' | 'persistence' | 'playback' | 'onFault'>;

/** Is told how long the work took. */
export interface Timekeeper {
  ran(ticks: number, milliseconds: number): void;
  showed(milliseconds: number): void;
}

/** The say over when a world moves: by the clock, by steps that are asked for, or not at all. */
export class Pacer {
  private readonly turns: Turns;
  private readonly options: PacerOptions;
  private readonly timekeeper: Timekeeper;
  private readonly requests = new StepRequests();
  /** The pace while the disk has room. */
  private readonly chosen: Pace;

  constructor(turns: Turns, options: PacerOptions, timekeeper: Timekeeper) {
    this.turns = turns;
    this.options = options;
    this.timekeeper = timekeeper;
    this.chosen = { lockstep: options.lockstep ?? false, paused: false, speed: 1 };
    if (options.persistence) options.persistence.journal.onChange = () => this.heedDisk();
  }

  get pace(): Pace {
    return this.options.persistence?.journal.refusal
      ? { ...this.chosen, paused: true, reason: 'disk-full' }
      : this.chosen;
  }

  get standsStill(): boolean {
    return this.pace.lockstep || this.pace.paused;
  }

  tick(withinBudgets: boolean): Promise<void> {
    return this.turns.take(async ({ broadcast }) => {
      if (this.standsStill) return;
      if (await this.run(1, withinBudgets)) {
        const start = performance.now();
        if (await broadcast.show(this.options.sendRate / this.pace.speed))
          this.timekeeper.showed(performance.now() - start);
      } else if (this.options.playback) await this.changePace({ paused: true, reason: 'end-of-history' });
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
      this.turns.stage.host.submit(input, (verdict, tick) => resolve({ verdict, tick }));
      this.catchUp();
    });
  }

  setPace(change: Partial<Omit<Pace, 'lockstep'>>): Promise<Pace & { tick: number }> {
    return this.turns.take(() => this.changePace(change));
  }

  /** The others may have been waiting for it. */
  forget(asker: object): void {
    this.requests.drop(asker);
    if (this.standsStill) this.catchUp();
  }

  /** For a world that has been replaced or is closing. */
  interrupt(): void {
    this.chosen.reason = undefined;
    this.requests.dropAll();
  }

  private get awaited(): ReadonlySet<number> {
    return this.pace.lockstep ? this.turns.stage.broadcast.bandsPresent : new Set();
  }

  /** Only in a turn. */
  private async changePace(change: Partial<Pace>): Promise<Pace & { tick: number }> {
    const { pool, broadcast } = this.turns.stage;
    const stops = change.paused && !this.chosen.paused;
    if (change.paused === false) this.interrupt();
    Object.assign(this.chosen, change);
    if (stops) await broadcast.showAfresh();
    const pace = { tick: pool.world.tick, ...this.pace };
    broadcast.announce({ type: 'pace', ...pace });
    this.catchUp();
    return pace;
  }

  private heedDisk(): void {
    this.turns
      .take(async ({ host }) => {
        if (host.refusal) host.turnAway(host.refusal);
        await this.changePace({});
      })
      .catch(this.options.onFault);
  }

  private async run(ticks: number, withinBudgets = false): Promise<boolean> {
    const start = performance.now();
    const ranAll = await this.turns.stage.host.run(ticks, withinBudgets);
    const spent = performance.now() - start;
    if (ranAll) this.timekeeper.ran(ticks, spent);
    if (this.options.persistence) this.options.persistence.checkpointer.workMs += spent;
    return ranAll;
  }

  /** Runs whatever a world that stands still has been asked for. */
  private catchUp(): void {
    if (!this.turns.isClosed) this.turns.take(() => this.takeStride()).catch(this.options.onFault);
  }

  private async takeStride(): Promise<void> {
    const { pool, host, broadcast } = this.turns.stage;
    const { persistence, playback } = this.options;
    if (!this.standsStill || persistence?.journal.refusal) return;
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
    if (stride.completes) await persistence?.journal.flush();
    const { tick } = this.turns.stage.pool.world;
    // A step beyond the end of a replay is answered with the tick at which it ends.
    stride.finish(tick, playback ? stride.ticks : tick - from);
    this.catchUp();
  }
}
