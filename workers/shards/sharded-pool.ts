import type { MessagePort } from 'node:worker_threads';
import type { AdvanceRequest } from '../pool/advance.ts';
import type { Blueprint } from '../pool/create.ts';
import { landOf } from '../pool/create.ts';
import { WorldPool } from '../pool/pool.ts';
import type { SavedState, SavedWorld } from '../pool/saved.ts';
import type { CREW_TASKS } from '../pool/tasks.ts';
import type { WorkerTask } from '../pool/worker.ts';
import type { Input, Rejection, World } from '../sim/index.ts';
import { FOOT, haloOf, reject, speciesOf } from '../sim/index.ts';
import type { ShardStatus } from './coordinator.ts';
import type { ShardGroup, ShardHosts } from './hosts.ts';
import { mostShardsFor, widestStrip } from './partition.ts';
import { Rollback } from './rollback.ts';
import { SHARDS_LOST, ThreadLink } from './thread-link.ts';
export class TooManyShardsError extends Error {
  override readonly name = 'TooManyShardsError';
}

/** Why so many shards do not fit a world with that halo, if they do not. */
function lackOfRoom(world: World, count: number, halo: number): string | null {
  const most = mostShardsFor(world, halo);
  if (count <= most) return null;
  const feet = (length: number) => `${Math.ceil(length / FOOT).toLocaleString('en-US')} ft`;
  const length = Math.max(world.terrain.width, world.terrain.depth);
  return `The ranges give a halo of ${feet(halo)}, and a shard must be at least that wide. The world is ${feet(length)} long, so it has room for ${most}, and not ${count}. Use --shards ${most}, or ranges whose halo is at most ${feet(widestStrip(world, count))}.`;
}

function haloAfter(world: World, inputs: Input[]): number {
  const settings = Object.assign(
    {},
    world.settings,
    ...inputs.map((input) => input.type === 'settings' && input.settings),
  );
  return haloOf(settings, inputs.findLast((input) => input.type === 'species')?.species ?? speciesOf(world));
}

/** A world whose phases run in shards. Its one worker is their coordinator. */
export class ShardedPool extends WorldPool {
  /** As of the last tick. */
  status: ShardStatus | undefined;
  group: ShardGroup | undefined;
  /** How many times the shards have been replaced. */
  regroups = -1;
  private hosts!: ShardHosts;
  private count = 0;
  private isExact = true;

  private health: 'filling' | 'good' | 'outdated' | 'lost' = 'filling';
  private readonly rollback = new Rollback();
  private lastTask: Promise<unknown> = Promise.resolve();

  /** With `isExact` false, it takes as many shards as the world has room for, up to `count`. */
  static async open(
    source: Blueprint | SavedWorld,
    hosts: ShardHosts,
    count: number,
    isExact = true,
  ): Promise<ShardedPool> {
    const pool = await new ShardedPool(source.plan, 'state' in source ? source.land : landOf(source), 1).fill(source);
    const { world } = pool;
    pool.hosts = hosts;
    [pool.count, pool.isExact] = [count, isExact];
    try {
      const problem = isExact && lackOfRoom(world, count, haloOf(world.settings, speciesOf(world)));
      if (problem) throw new TooManyShardsError(problem);
      if (hosts.recovers) await pool.checkpoint();
      await pool.startGroup();
      return pool;
    } catch (error) {
      await pool.close();
      throw error;
    }
  }

  override async load(addresses: (number | string)[] | 'all'): Promise<void> {
    await this.read('loadCreatures', addresses);
  }

  override objectionTo(input: Input, earlier: Input[] = []): Rejection | null {
    const { world } = this;
    if (input.type !== 'settings' && input.type !== 'species') return null;
    const halo = haloAfter(world, [...earlier, input]);
    if (halo <= haloAfter(world, earlier)) return null;
    const problem = lackOfRoom(world, this.isExact ? this.count : (this.group?.processes.length ?? 1), halo);
    return problem === null ? null : reject('too-wide-for-shards', problem);
  }

  override async close(): Promise<void> {
    await super.close();
    this.link?.close();
    await this.group?.close();
  }

  /** One at a time, so that a task which the loss of a shard cuts short can be run again from where it began. */
  protected override run(task: WorkerTask) {
    const result = this.lastTask.then(() => this.runSurvivingLoss(task));
    this.lastTask = result.catch(() => undefined);
    return result;
  }

  private async runSurvivingLoss(task: WorkerTask) {
    const request = task.role === 'lead' && task.name === 'advance' ? (task.argument as AdvanceRequest) : null;
    for (;;) {
      try {
        if (this.health === 'outdated' || (request && this.health === 'good' && this.rollback.isDue))
          await this.checkpoint();
        if (this.health === 'outdated' || this.health === 'lost') await this.regroup();
        const start = performance.now();
        // A coordinator runs no phases.
        const result = await super.run(task.role === 'read' ? task : { ...task, compiles: false });
        if (request) this.status = result.shards;
        if (request && this.hosts.recovers) this.rollback.note(request, result.tick, performance.now() - start);
        return result;
      } catch (error) {
        if ((error as Error).message !== SHARDS_LOST || this.stopped) throw error;
      }
    }
  }

  private checkpoint(): Promise<void> {
    return this.rollback.checkpoint((into) =>
      super.run({ role: 'read', name: 'copyColumns', argument: { part: 0, parts: 1, into } }),
    );
  }

  private lead(name: keyof typeof CREW_TASKS, argument: unknown, ports: MessagePort[] = []) {
    return super.run({ role: 'lead', shift: 0, compiles: false, name, argument }, ports);
  }

  private async regroup(): Promise<void> {
    this.link?.close();
    await this.group?.close();
    await this.startGroup(this.rollback.state);
    for (const request of this.rollback.since) await this.lead('advance', request);
  }

  private async startGroup(rewindTo?: SavedState): Promise<void> {
    const { plan, terrain, totals } = this.world;
    const link = new ThreadLink((to, bytes) => this.link === link && this.group?.send(to, bytes));
    [this.link, this.group, this.health] = [link, undefined, 'good'];
    const land = { heights: terrain.heights, cover: terrain.cover };
    const group = await this.hosts.start(
      { plan, land, living: totals.living[0] },
      Math.min(this.count, mostShardsFor(this.world)),
      {
        receive: link.deliver,
        onLoss: (error) => {
          if (this.link !== link) return;
          if (!this.hosts.recovers) this.fail(error);
          this.health = 'lost';
          link.close();
        },
        onBetterGroup: () => {
          if (this.link === link && this.health === 'good') this.health = 'outdated';
        },
      },
    );
    this.group = group;
    this.regroups++;
    if (this.stopped) await group.close();
    // Only now, since the main thread may read the world while it waits for hosts.
    if (rewindTo) await this.lead('rewind', rewindTo);
    await this.lead('coordinate', { count: group.processes.length, ...link.workerEnd }, [link.workerEnd.port]);
  }
}
