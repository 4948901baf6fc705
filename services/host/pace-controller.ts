import type { StepOutcome } from '../../proto/goals.ts';
import type { Pace } from '../../proto/messages.ts';
import { outcomeOf } from '../../workers/queries/goals.ts';
import type { Verdict } from '../../workers/sim/index.ts';
import { nameOfBand, type World } from '../../workers/sim/index.ts';
import { ClientError } from '../client-error.ts';
import type { ServingOptions } from './options.ts';
import { StepRequests } from './step-requests.ts';
import type { Supervisor } from './supervisor.ts';
import type { AdminInput } from './tick-runner.ts';

type PaceOptions = Pick<
  ServingOptions,
  'lockstep' | 'stepTimeout' | 'sendRate' | 'persistence' | 'playback' | 'onFault'
>;

/** How things stood when a step ended, since the next may begin before its answer is sent. */
export interface StepEnd {
  tick: number;
  /** The outcome of all of the band's ticks together. Undefined without a band or a goal. */
  soFar: StepOutcome | undefined;
  /** The bands that it timed out on. */
  without: string[];
}

function stepEndOf(world: World, band: number | null, without: number[]): StepEnd {
  return {
    tick: world.tick,
    soFar: band === null ? undefined : outcomeOf(world, band, 0),
    without: without.map((late) => nameOfBand(world, late)),
  };
}

/** Is told how long the work took. */
export interface TimingListener {
  ran(ticks: number, milliseconds: number): void;
  showed(milliseconds: number): void;
}

/** Controls when the world ticks: clock, pause, step and lockstep. */
export class PaceController {
  private readonly supervisor: Supervisor;
  private readonly options: PaceOptions;
  private readonly timings: TimingListener;
  private readonly requests: StepRequests<StepEnd>;
  /** The pace while the disk has room. */
  private readonly chosen: Pace;

  constructor(supervisor: Supervisor, options: PaceOptions, timings: TimingListener) {
    this.supervisor = supervisor;
    this.options = options;
    this.timings = timings;
    this.requests = new StepRequests(options.stepTimeout, () => this.catchUp());
    this.chosen = { lockstep: options.lockstep ?? false, paused: false, speed: 1 };
    if (options.persistence) options.persistence.journal.onChange = () => this.onDiskChange();
  }

  get pace(): Pace {
    return this.options.persistence?.journal.refusal
      ? { ...this.chosen, paused: true, reason: 'disk-full' }
      : this.chosen;
  }

  get isStill(): boolean {
    return this.pace.lockstep || this.pace.paused;
  }

  /** The connected bands that have yet to ask for a step. */
  get waitingFor(): string[] {
    const { world } = this.supervisor.instance.pool;
    return this.requests.missingFrom(this.awaited).map((band) => nameOfBand(world, band));
  }

  tick(withinBudgets: boolean): Promise<void> {
    return this.supervisor.runJob(async ({ broadcast }) => {
      if (this.isStill) return;
      if (await this.run(1, withinBudgets)) {
        const start = performance.now();
        if (await broadcast.show(this.options.sendRate / this.pace.speed))
          this.timings.showed(performance.now() - start);
      } else if (this.options.playback) await this.changePace({ paused: true, reason: 'end-of-history' });
    });
  }

  /** `band` is null for an admin, who may step only when no band is awaited. */
  async step(asker: object, band: number | null, ticks: number): Promise<StepEnd> {
    if (!this.chosen.lockstep && !this.chosen.paused)
      throw new ClientError('running', 'The world is running. Pause it, or serve with --lockstep.');
    if (band === null && this.awaited.size > 0)
      throw new ClientError('bands-connected', 'The world waits for the bands that are connected. Only they may step.');
    const reached = this.requests.add(asker, band, ticks);
    this.catchUp();
    const end = await reached;
    if (end === null) throw new ClientError('interrupted', 'The world was reset or resumed before the step ended.');
    return end;
  }

  /** In a world that stands still, the input gets one tick to itself. */
  change(input: AdminInput): Promise<{ verdict: Verdict; tick: number }> {
    return new Promise((resolve) => {
      this.supervisor.instance.runner.submit(input, (verdict, tick) => resolve({ verdict, tick }));
      this.catchUp();
    });
  }

  setPace(change: Partial<Omit<Pace, 'lockstep'>>): Promise<Pace & { tick: number }> {
    return this.supervisor.runJob(() => this.changePace(change));
  }

  /** The others may have been waiting for it. */
  forget(asker: object): void {
    this.requests.drop(asker);
    if (this.isStill) this.catchUp();
  }

  /** For a world that has been replaced or is closing. */
  interrupt(): void {
    this.chosen.reason = undefined;
    this.requests.dropAll();
  }

  private get awaited(): ReadonlySet<number> {
    return this.pace.lockstep ? this.supervisor.instance.broadcast.bandsPresent : new Set();
  }

  /** Only in a job. */
  private async changePace(change: Partial<Pace>): Promise<Pace & { tick: number }> {
    const { pool, broadcast } = this.supervisor.instance;
    const stops = change.paused && !this.chosen.paused;
    if (change.paused === false) this.interrupt();
    Object.assign(this.chosen, change);
    if (stops) await broadcast.showAfresh();
    const pace = { tick: pool.world.tick, ...this.pace };
    broadcast.announce({ type: 'pace', ...pace });
    this.catchUp();
    return pace;
  }

  private onDiskChange(): void {
    this.supervisor
      .runJob(async ({ runner }) => {
        if (runner.refusal) runner.rejectWaiting(runner.refusal);
        await this.changePace({});
      })
      .catch(this.options.onFault);
  }

  private async run(ticks: number, withinBudgets = false): Promise<boolean> {
    const start = performance.now();
    const ranAll = await this.supervisor.instance.runner.run(ticks, withinBudgets);
    const spent = performance.now() - start;
    if (ranAll) this.timings.ran(ticks, spent);
    if (this.options.persistence) this.options.persistence.checkpointer.workMs += spent;
    return ranAll;
  }

  /** Runs whatever a world that stands still has been asked for. */
  private catchUp(): void {
    if (!this.supervisor.isClosed) this.supervisor.runJob(() => this.runSteps()).catch(this.options.onFault);
  }

  private async runSteps(): Promise<void> {
    const { pool, runner, broadcast } = this.supervisor.instance;
    const { persistence, playback } = this.options;
    if (!this.isStill || persistence?.journal.refusal) return;
    if (await runner.runChanges()) await broadcast.show();
    const batch = this.requests.nextBatch(this.awaited);
    if (!batch) return;
    const from = pool.world.tick;
    try {
      await this.run(batch.ticks);
      if (batch.completes && pool.world.tick > from) await broadcast.show();
    } catch (error) {
      await this.supervisor.recover(error);
    }
    if (batch.completes) await persistence?.journal.flush();
    const { world } = this.supervisor.instance.pool;
    // A step beyond the end of a replay is answered with the tick at which it ends.
    batch.finish(playback ? batch.ticks : world.tick - from, (band, without) => stepEndOf(world, band, without));
    this.catchUp();
  }
}
