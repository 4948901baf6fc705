import { setImmediate as nextTurn } from 'node:timers/promises';
import type { AdvanceRequest, AdvanceResult } from '../pool/advance.ts';
import type { Blueprint } from '../pool/create.ts';
import type { WorldPool } from '../pool/pool.ts';
import type { SavedState } from '../pool/saved.ts';
import { followEdits, openWorld, type World } from '../sim/index.ts';
import { loadLocalWorlds } from './load.ts';
import type { LocalWorld } from './local-world.ts';

type Bundle = Awaited<ReturnType<typeof loadLocalWorlds>>;

/** A loop of steps would otherwise keep the program's timers and sockets waiting for ever. */
const LONGEST_TURN_MS = 20;
const TICKS_AT_ONCE = 30;

let turnBegan = performance.now();

async function letOthersRun(): Promise<void> {
  if (performance.now() - turnBegan < LONGEST_TURN_MS) return;
  await nextTurn();
  turnBegan = performance.now();
}

/** A `LocalWorld` behind the promises of a `WorldPool`. Its work is done in the order asked for. */
export class LocalPool {
  /** A view for code outside the bundle, whose copy of the simulation has scratch variables of its own. */
  world: World;
  private readonly bundle: Bundle;
  private readonly local: LocalWorld;
  private last: Promise<unknown> = Promise.resolve();
  /** Why it takes no more work. */
  private stopped: Error | null = null;

  private constructor(bundle: Bundle, blueprint: Blueprint) {
    this.bundle = bundle;
    this.local = new bundle.LocalWorld(blueprint);
    this.world = openWorld(this.local.memory);
  }

  static async create(blueprint: Blueprint): Promise<LocalPool> {
    return new LocalPool(await loadLocalWorlds(), blueprint);
  }

  advance({ ticks, inputs, events }: AdvanceRequest): Promise<AdvanceResult> {
    const { local } = this;
    const { advance } = this.bundle;
    return this.change(async () => {
      local.prepareFor(ticks);
      const result = advance(local.world, local, { ticks: Math.min(ticks, TICKS_AT_ONCE), inputs, events });
      for (let done = TICKS_AT_ONCE; done < ticks; done += TICKS_AT_ONCE) {
        await letOthersRun();
        if (this.stopped) throw this.stopped;
        const more = advance(local.world, local, { ticks: Math.min(ticks - done, TICKS_AT_ONCE), events });
        for (const event of more.events) result.events.push(event);
      }
      return { ...result, tick: local.world.tick };
    });
  }

  read: WorldPool['read'] = (name, argument) =>
    this.between(() => this.bundle.READ_TASKS[name](this.local.world, argument as never) as never);

  explain: WorldPool['explain'] = (address) =>
    this.between(() => this.bundle.LONE_TASKS.explain(this.local.world, address));

  save(): Promise<SavedState> {
    return this.between(() => this.local.save());
  }

  /** Afresh, or with a saved state. */
  remake(seed: number, state?: SavedState): Promise<void> {
    return this.change(async () => {
      if (state) this.local.restore(seed, state);
      else this.local.reset(seed);
      this.world = openWorld(this.local.memory);
    });
  }

  between<Result>(work: (world: World) => Result): Promise<Result> {
    const result = this.last.then(letOthersRun).then(() => {
      if (this.stopped) throw this.stopped;
      return work(this.world);
    });
    this.last = result.catch(() => undefined);
    return result;
  }

  async close(): Promise<void> {
    this.stop(new Error('The world has been closed.'));
  }

  private stop(reason: Error): void {
    if (!this.stopped) this.local.close();
    this.stopped ??= reason;
  }

  /** A change that stopped half-way leaves nothing to carry on from. */
  private async change<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.between(async () => {
      try {
        const result = await work();
        this.world.tick = this.local.world.tick;
        followEdits(this.world);
        return result;
      } catch (error) {
        this.stop(error as Error);
        throw error;
      }
    });
  }
}
