import type { MessagePort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { Chronicle } from '../chronicle/chronicle.ts';
import type { ThreadLink } from '../shards/thread-link.ts';
import type { Input, Rejection } from '../sim/index.ts';
import { followEdits, openWorld, type TerrainMemory, type World, type WorldPlan } from '../sim/index.ts';
import { type Reservation, reserveAddressSpace } from './address-space.ts';
import type { AdvanceRequest, AdvanceResult } from './advance.ts';
import { allocateArena, isWorthCompiling } from './arena.ts';
import { allocateBarrier, jobsByLane } from './barrier.ts';
import { usableCores } from './cores.ts';
import type { Blueprint } from './create.ts';
import { landOf } from './create.ts';
import type { SavedState, SavedWorld } from './saved.ts';
import { chronicleIn, columnOfChronicle } from './saved-columns.ts';
import type { CREW_TASKS, LONE_TASKS, READ_TASKS } from './tasks.ts';
import type { WorkerSetup, WorkerTask } from './worker.ts';

type CrewTasks = typeof CREW_TASKS;
type ReadTasks = typeof READ_TASKS;

/** More threads than this would only queue for memory. */
const MAX_COPIERS = 4;

/** Far longer than any one job or serial step. */
export const HANG_MS = 30_000;
const HANG_CHECKS = 10;

const NO_WASM =
  'The rules run as JavaScript, which is slower: the world is too large for WebAssembly, or "ulimit -v" leaves it no room.';

/** A world and the worker threads that run it. */
export class WorldPool {
  /** The main thread's view. Terrain can be read at any time; the rest only while no `advance` is under way. */
  readonly world: World;
  readonly workers: number;
  chronicle = new Chronicle();
  /** Why it stopped, if a worker died, hung or threw in a tick. */
  fault: Error | null = null;
  /** For a shard or a coordinator. */
  link: ThreadLink | undefined;
  private readonly piscina: Piscina;
  private readonly reservation: Reservation;
  private readonly barrier: SharedArrayBuffer;
  protected readonly compileWish = process.env.STEPPE_COMPILE;
  private readonly hasWasm: boolean;
  protected compiles = false;
  private batchedWork = 0;
  private shifts = 0;
  private tasksBegun = 0;
  private tasksEnded = 0;
  private hangWatch: NodeJS.Timeout | undefined;
  /** Why it takes no more tasks. Piscina would start new workers and carry on. */
  protected stopped: Error | null = null;
  private closing: Promise<void> | undefined;
  /** Settle when the last change, and everything asked for so far, have ended. */
  private lastChange: Promise<unknown> = Promise.resolve();
  private everything: Promise<unknown> = Promise.resolve();

  protected constructor(plan: WorldPlan, land: TerrainMemory | null, workers: number) {
    this.reservation = reserveAddressSpace(plan, workers);
    const { memory, wasm } = allocateArena(plan, land, workers, this.reservation.hasRoomForWasm);
    this.hasWasm = wasm !== null;
    this.barrier = allocateBarrier(workers);
    const workerData: WorkerSetup = {
      memory,
      wasm,
      barrier: this.barrier,
      // Spinning for the next phase pays only while every worker has a core to itself.
      spins: workers <= usableCores(),
    };
    this.world = openWorld(memory);
    this.workers = workers;
    this.piscina = new Piscina({
      filename: import.meta.resolve('#worker'),
      execArgv: [],
      workerData,
      minThreads: workers,
      maxThreads: workers,
      idleTimeout: Number.POSITIVE_INFINITY,
      atomics: 'disabled',
      recordTiming: false,
    });
    this.piscina.on('error', (error: Error) => this.fail(error));
    for (const thread of this.piscina.threads) {
      thread.once('error', (error) => this.fail(error));
      thread.once('exit', (code) => this.fail(new Error(`A worker exited with code ${code}.`)));
    }
  }

  static create(blueprint: Blueprint, workers: number): Promise<WorldPool> {
    return new WorldPool(blueprint.plan, landOf(blueprint), workers).fill(blueprint);
  }

  static restore(saved: SavedWorld, workers: number): Promise<WorldPool> {
    return new WorldPool(saved.plan, saved.land, workers).fill(saved);
  }

  /** A copy of the state as it stands between ticks. It overwrites `spent`, an earlier copy that is no longer needed. */
  async save(spent?: SavedState): Promise<SavedState> {
    const parts = Math.min(this.workers, MAX_COPIERS);
    const buffers = [...new Set(spent?.columns.map(({ values }) => values.buffer))].filter(
      (buffer) => buffer instanceof SharedArrayBuffer,
    );
    const copies = Array.from({ length: parts }, (_, part) =>
      this.read('copyColumns', { part, parts, into: buffers.length === parts ? buffers[part] : undefined }),
    );
    // At the same point in the queue as the copies.
    const chronicle = this.lastChange.then(() => columnOfChronicle(this.chronicle));
    const columns = (await Promise.all([...copies, chronicle])).flat();
    const [tick] = columns.find(({ table, name }) => table === 'totals' && name === 'tick')?.values ?? [];
    return { tick, columns };
  }

  advance(request: AdvanceRequest): Promise<AdvanceResult> {
    const living = this.world.totals.living[0];
    if (request.ticks > 1 && !request.untilIncident) this.batchedWork += (living * request.ticks) / this.workers;
    if (!this.compiles && isWorthCompiling(living, this.batchedWork, this.compileWish)) {
      this.compiles = true;
      if (!this.hasWasm) process.emitWarning(NO_WASM);
    }
    return this.change('advance', request, ({ news }) => this.chronicle.add(news));
  }

  /** Runs a read-only task on one worker, after any tick that has been asked for and before any that follows. */
  read<Name extends keyof ReadTasks>(
    name: Name,
    argument?: Parameters<ReadTasks[Name]>[1],
  ): Promise<ReturnType<ReadTasks[Name]>> {
    const result = this.lastChange.then(() => this.run({ role: 'read', name, argument }));
    this.everything = Promise.allSettled([this.everything, result]).then(() => undefined);
    return result;
  }

  /** Reads the world on this thread, while no tick runs. */
  between<Result>(read: (world: World) => Result): Promise<Result> {
    return this.exclusively(async () => read(this.world));
  }

  /** Makes those creatures readable on this thread until the next tick. Only a sharded world holds fewer than all. */
  async load(_addresses: (number | string)[] | 'all'): Promise<void> {}

  /** Why an input cannot enter a world that is run in this way, if it cannot. It is no part of history. */
  objectionTo(_input: Input, _earlier: Input[] = []): Rejection | null {
    return null;
  }

  /** A creature and why it acts, or null if there is none with that id or name. */
  explain(address: number | string): Promise<ReturnType<typeof LONE_TASKS.explain>> {
    return this.exclusively(() => this.run({ role: 'read', name: 'explain', argument: address }));
  }

  /** How many jobs each worker has done so far. */
  jobsByWorker(): number[] {
    return jobsByLane(this.barrier);
  }

  /** Fails the pool if work is under way and no job or task ends for this long. */
  watchForHangs(milliseconds: number): void {
    clearInterval(this.hangWatch);
    // Checks are counted, not time, so that a machine that was asleep is not taken to have hung.
    let [before, idleChecks] = [0, 0];
    this.hangWatch = setInterval(() => {
      const done = this.jobsByWorker().reduce((sum, jobs) => sum + jobs, this.tasksEnded + (this.link?.received ?? 0));
      idleChecks = done === before && this.isWorking ? idleChecks + 1 : 0;
      before = done;
      if (idleChecks > HANG_CHECKS) this.fail(new Error(`A worker hung: no job ended for ${milliseconds / 1000} s.`));
    }, milliseconds / HANG_CHECKS).unref();
  }

  /** Also frees workers that are waiting for one that has died. */
  close(): Promise<void> {
    this.stopped ??= new Error('The world has been closed.');
    clearInterval(this.hangWatch);
    this.closing ??= this.piscina.destroy().finally(this.reservation.release);
    return this.closing;
  }

  /** A worker that waits for a message is not the one that hangs. */
  private get isWorking(): boolean {
    return this.tasksBegun > this.tasksEnded && !this.link?.isWaiting;
  }

  protected async fill(source: Blueprint | SavedWorld): Promise<this> {
    if ('state' in source) {
      this.watchForHangs(HANG_MS);
      this.chronicle = chronicleIn(source.state.columns);
      await this.change('restore', source.state);
    } else await this.change('create', source);
    return this;
  }

  protected fail(error: Error): void {
    if (this.stopped) return;
    this.stopped = this.fault = error;
    // Later, so that Piscina has finished with the event and any worker that it starts in answer is ended too.
    queueMicrotask(() => this.close());
  }

  protected change<Name extends keyof CrewTasks>(
    name: Name,
    argument: Parameters<CrewTasks[Name]>[2],
    finish?: (answer: ReturnType<CrewTasks[Name]>) => void,
  ): Promise<ReturnType<CrewTasks[Name]>> {
    return this.exclusively(async () => {
      const shift = ++this.shifts;
      const { compiles } = this;
      const tasks = [this.run({ role: 'lead', shift, compiles, name, argument })];
      for (let seat = 1; seat < this.workers; seat++) tasks.push(this.run({ role: 'help', shift, compiles }));
      try {
        const [answer] = await Promise.all(tasks);
        this.world.tick = this.world.totals.tick[0];
        followEdits(this.world);
        finish?.(answer);
        return answer;
      } catch (error) {
        // A tick that stopped half-way leaves nothing to carry on from.
        this.fail(error as Error);
        await this.close();
        throw this.fault ?? error;
      }
    });
  }

  private exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.everything.then(work);
    this.lastChange = this.everything = result.then(
      () => undefined,
      () => undefined,
    );
    return result;
  }

  protected run(task: WorkerTask, transferList: MessagePort[] = []) {
    if (this.stopped) return Promise.reject(this.stopped);
    this.tasksBegun++;
    return this.piscina.run(task, { transferList }).finally(() => this.tasksEnded++);
  }
}

/** Makes a world, or restores one, on whatever is to run it. */
export type OpenPool = (source: Blueprint | SavedWorld) => Promise<WorldPool>;

export function onWorkers(workers: number): OpenPool {
  return (source) => ('state' in source ? WorldPool.restore(source, workers) : WorldPool.create(source, workers));
}
