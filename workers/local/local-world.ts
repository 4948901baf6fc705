import type { BoundCode } from '../compiler/shared-code.ts';
import { generateLand } from '../land/generate.ts';
import { type Reservation, reserveAddressSpace } from '../pool/address-space.ts';
import { type Arena, allocateArena, isWorthCompiling } from '../pool/arena.ts';
import { type Blueprint, createWorld, landOf, withSeed } from '../pool/create.ts';
import { copyColumns, restoreWorld, type SavedState } from '../pool/saved.ts';
import {
  bytesOfWorld,
  type Crew,
  openWorld,
  populate,
  prepareFirstTick,
  type SharedWork,
  type World,
  type WorldMemory,
} from '../sim/index.ts';
import { clearWorld } from './clear.ts';
import { type CodeCacheEntry, codeCacheFor, takesShortcuts } from './code-cache.ts';

/** What a tick costs with nobody in it, in creatures. */
const TICK_OVERHEAD = 100;

/** A world that runs on the calling thread, and is its own crew. It is reset and restored in the memory that it has. */
export class LocalWorld implements Crew {
  /** A new object after each reset or restore, so that nothing worked out from the last one outlives it. */
  world: World;
  private readonly blueprint: Blueprint;
  private readonly reservation: Reservation;
  private readonly arena: Arena;
  private readonly cache: CodeCacheEntry;
  private readonly compileWish: string | undefined;
  private code: BoundCode | undefined;

  /** `compileWish` is as STEPPE_COMPILE, which overrides it. */
  constructor(blueprint: Blueprint, compileWish?: string) {
    const { plan } = blueprint;
    this.blueprint = blueprint;
    this.reservation = reserveAddressSpace(plan, 0);
    this.arena = allocateArena(plan, landOf(blueprint), 1, this.reservation.hasRoomForWasm);
    this.cache = codeCacheFor(plan);
    // Shared code can reach only what is inside the memory.
    const fits = this.arena.wasm !== null && this.arena.wasm.buffer.byteLength >= bytesOfWorld(plan);
    this.compileWish = fits ? process.env.STEPPE_COMPILE || compileWish : 'never';
    this.world = openWorld(this.arena.memory, takesShortcuts());
    createWorld(this.world, this, blueprint);
    this.prepareFor(0);
  }

  get memory(): WorldMemory {
    return { ...this.arena.memory, plan: this.world.plan };
  }

  /** The code has the plan's settings and brains as constants, so a world in which those were edited runs as JavaScript. */
  get isCompiled(): boolean {
    return this.code !== undefined && this.world.editions.rules === 0;
  }

  share(phase: SharedWork): void {
    const { world } = this;
    const jobs = phase.count(world);
    if (jobs === 0) return;
    const compiled = this.isCompiled ? this.code?.runners.get(phase) : undefined;
    for (let job = 0; job < jobs; job++) {
      if (compiled) compiled(job, world.tick);
      else phase.run(world, job);
    }
  }

  alone(step: (world: World) => void): void {
    step(this.world);
  }

  /** Call it before running ticks. It compiles once that is worth it for this world and its like together. */
  prepareFor(ticks: number): void {
    const { cache, compileWish, arena } = this;
    if (this.code || compileWish === 'never' || !arena.wasm) return;
    const living = this.world.totals.living[0];
    cache.work += ticks * (living + TICK_OVERHEAD);
    if (!cache.hasCompiled && !isWorthCompiling(living, cache.work, compileWish)) return;
    this.code = cache.code()?.bind(arena.wasm);
    this.code?.takeSeedOf(this.world);
  }

  reset(seed: number): void {
    this.reopen(seed);
    populate(this.world, this.blueprint.population);
    prepareFirstTick(this.world, this);
  }

  save(): SavedState {
    return { tick: this.world.tick, columns: copyColumns(this.world, { part: 0, parts: 1 }) };
  }

  restore(seed: number, state: SavedState): void {
    this.reopen(seed);
    restoreWorld(this.world, this, state);
  }

  close(): void {
    this.reservation.release();
  }

  /** Leaves it empty, on that seed's land. */
  private reopen(seed: number): void {
    const { land, plan, population } = this.blueprint;
    const needsLand = land === 'generated' && seed !== this.world.plan.seed;
    clearWorld(this.world);
    this.world = openWorld({ ...this.arena.memory, plan: withSeed(plan, seed) }, this.world.takesShortcuts);
    this.code?.takeSeedOf(this.world);
    if (needsLand) generateLand(this.world, this, population.groups);
  }
}
