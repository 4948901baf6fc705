import { MAX_PAGES, PAGE_BYTES } from '../compiler/wasm.ts';
import {
  allocateWorld,
  bucketsUnder,
  bytesOfWorld,
  type TerrainMemory,
  type WorldMemory,
  type WorldPlan,
} from '../sim/index.ts';

/** A world in one WebAssembly memory, where compiled phases can reach it. */
export interface Arena {
  memory: WorldMemory;
  /** Null if the world is too large for one, or the system will not reserve it. Its phases then run as JavaScript. */
  wasm: WebAssembly.Memory | null;
}

/** Each worker's own pages, at most: room for a search to find everyone, its other scratch, and its copy of the walls. */
const SCRATCH_BYTES_PER_ROW = 4;
const SCRATCH_BYTES = 4 * 1024 * 1024;
/** A wall in a block of buckets by itself costs the whole block. */
const BYTES_PER_WALL = 4200;
const BYTES_PER_BUCKET = 140;

function reserve(bytes: number, spare: number): WebAssembly.Memory | null {
  if (bytes + spare > MAX_PAGES * PAGE_BYTES) return null;
  try {
    return new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES), maximum: MAX_PAGES, shared: true });
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

export function allocateArena(
  plan: WorldPlan,
  land: TerrainMemory | null,
  workers: number,
  hasRoomForWasm: boolean,
): Arena {
  if (!hasRoomForWasm) return { wasm: null, memory: allocateWorld(plan, land) };
  const { walls } = plan.terrain;
  const wallBytes = walls.reduce((sum, wall) => sum + BYTES_PER_WALL + BYTES_PER_BUCKET * bucketsUnder(wall), 0);
  const spare = workers * (SCRATCH_BYTES + SCRATCH_BYTES_PER_ROW * plan.capacity + wallBytes);
  const wasm = reserve(bytesOfWorld(plan), spare) ?? reserve(bytesOfWorld(plan, false), spare);
  return { wasm, memory: allocateWorld(plan, land, wasm?.buffer) };
}

export const LARGE_WORLD = 2000;
const LONG_RUN = 5_000_000;

/**
 * Compiling takes each worker about half a second, which a small world never wins back a tick at a time.
 * `batchedWork` is the creature-ticks that each worker has been asked for in batches, and `wish` is STEPPE_COMPILE.
 */
export function isWorthCompiling(living: number, batchedWork: number, wish?: string): boolean {
  if (wish === 'always' || wish === 'checked' || wish === 'never') return wish !== 'never';
  return living >= LARGE_WORLD || batchedWork >= LONG_RUN;
}
