import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { AdvanceRequest, AdvanceResult } from './advance.ts';
import { allocateBarrier, jobsByLane } from './barrier.ts';
import type { Blueprint } from './create.ts';
import { allocateFor } from './create.ts';
import type { SavedState, SavedWorld } from './saved.ts';
import type { WorldMemory } from './sim/world/world.ts';
import { allocateWorld, openWorld, type World } from './sim/world/world.ts';
import type { CREW_TASKS, LONE_TASKS, READ_TASKS } from './tasks.ts';
import type { WorkerSetup, WorkerTask } from './worker.ts';

type CrewTasks = typeof CREW_TASKS;
type ReadTasks = typeof READ_TASKS;

/** Run from source, as the tests do, the workers need a TypeScript loader. */
const FROM_SOURCE = import.meta.url.endsWith('.ts');

/** More threads than this would only queue for memory. */
const MAX_COPIERS = 4;

/** A world and the worker threads that run it. */
export class WorldPool {
  /** The main thread's view. Terrain can be read at any time; the rest only while no `advance` is under way. */
  readonly world: World;
  readonly workers: number;
  private readonly piscina: Piscina;
  private readonly barrier: SharedArrayBuffer;
  private shifts = 0;
  /** Why it takes no more tasks. Piscina would start new workers and carry on. */
  private stopped: Error | null = null;
  /** Settle when the last change, and everything asked for so far, have ended. */
  private lastChange: Promise<unknown> = Promise.resolve();
  private everything: Promise<unknown> = Promise.resolve();

  private constructor(memory: WorldMemory, workers: number) {
    this.barrier = allocateBarrier(workers);
    const workerData: WorkerSetup = {
      memory,
      barrier: this.barrier,
      // Spinning for the next phase pays only while every worker has a core to itself.
      spins: workers <= availableParallelism(),
    };
    this.world = openWorld(memory);
    this.workers = workers;
    this.piscina = new Piscina({
      filename: new URL(FROM_SOURCE ? './worker.ts' : './worker.bundle.js', import.meta.url).href,
      execArgv: FROM_SOURCE ? ['--import', 'tsx'] : [],
      workerData,
      minThreads: workers,
      maxThreads: workers,
      idleTimeout: Number.POSITIVE_INFINITY,
      atomics: 'disabled',
    });
    this.piscina.on('error', (error: Error) => {
      this.stopped ??= error;
    });
  }

  static async create(blueprint: Blueprint, workers: number): Promise<WorldPool> {
    const pool = new WorldPool(allocateFor(blueprint), workers);
    await pool.change('create', blueprint);
    return pool;
  }

  static async restore({ plan, land, state }: SavedWorld, workers: number): Promise<WorldPool> {
    const pool = new WorldPool(allocateWorld(plan, land), workers);
    await pool.change('restore', state);
    return pool;
  }

  /** A copy of the state as it stands between ticks. It overwrites `spent`, an earlier copy that is no longer needed. */
  async save(spent?: SavedState): Promise<SavedState> {
    const parts = Math.min(this.workers, MAX_COPIERS);
    const buffers = [...new Set(spent?.columns.map(({ values }) => values.buffer as SharedArrayBuffer))];
    const copies = Array.from({ length: parts }, (_, part) =>
      this.read('copyColumns', { part, parts, into: buffers.length === parts ? buffers[part] : undefined }),
    );
    const columns = (await Promise.all(copies)).flat();
    const [tick] = columns.find(({ table, name }) => table === 'totals' && name === 'tick')?.values ?? [];
    return { tick, columns };
  }

  advance(request: AdvanceRequest): Promise<AdvanceResult> {
    return this.change('advance', request);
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

  /** A creature and why it acts, or null if there is none with that id or name. */
  explain(address: number | string): Promise<ReturnType<typeof LONE_TASKS.explain>> {
    return this.exclusively(() => this.run({ role: 'read', name: 'explain', argument: address }));
  }

  /** How many jobs each worker has done so far. */
  jobsByWorker(): number[] {
    return jobsByLane(this.barrier);
  }

  /** Also frees workers that are waiting for one that has died. */
  close(): Promise<void> {
    this.stopped ??= new Error('The world has been closed.');
    return this.piscina.destroy();
  }

  private change<Name extends keyof CrewTasks>(
    name: Name,
    argument: Parameters<CrewTasks[Name]>[2],
  ): Promise<ReturnType<CrewTasks[Name]>> {
    return this.exclusively(async () => {
      const shift = ++this.shifts;
      const tasks = [this.run({ role: 'lead', shift, name, argument })];
      for (let seat = 1; seat < this.workers; seat++) tasks.push(this.run({ role: 'help', shift }));
      try {
        const [answer] = await Promise.all(tasks);
        this.world.tick = this.world.totals.tick[0];
        return answer;
      } catch (error) {
        // A tick that stopped half-way leaves nothing to carry on from.
        await this.close();
        throw error;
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

  private run(task: WorkerTask) {
    return this.stopped ? Promise.reject(this.stopped) : this.piscina.run(task);
  }
}
