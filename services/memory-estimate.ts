import { totalmem } from 'node:os';
import { inGigabytes } from '../workers/pool/address-space.ts';
import { LARGE_WORLD } from '../workers/pool/arena.ts';
import { bytesOfTable, CREATURE_COLUMNS, FOOT, MAP_SQUARE, type WorldPlan } from '../workers/sim/index.ts';
import { InputError } from './input-error.ts';

// Side tables are sized for the worst case and mostly never touched, so these are measured and not worked out.
const PROCESS_BYTES = 120e6;
const WORKER_BYTES = 25e6;
/** More for each worker, in a world that is large enough to be compiled. */
const COMPILER_BYTES = 60e6;
/** Beside its own row: the index, its neighbours, its share of a herd, and the room that a re-sort takes. */
const SIDE_BYTES_PER_CREATURE = 90;
const INDEX_BYTES_PER_SQUARE = 100_000;
/** Generated land has a height and a cover sample every 100 ft. */
const LAND_BYTES_PER_SQUARE = 3 * (MAP_SQUARE / FOOT / 100) ** 2;

export interface WorldSize {
  creatures: number;
  squares: number;
  landBytes?: number;
}

export function sizeOfPlan({ capacity, terrain: { width, depth, heightGrid, coverGrid } }: WorldPlan): WorldSize {
  return {
    creatures: capacity,
    squares: (width / MAP_SQUARE) * (depth / MAP_SQUARE),
    landBytes: 2 * heightGrid.columns * heightGrid.rows + coverGrid.columns * coverGrid.rows,
  };
}

/** For a process that holds a world of this size for each of `workerCounts`. */
export function estimateBytes({ creatures, squares, landBytes }: WorldSize, workerCounts: number[] = [1]): number {
  const world =
    bytesOfTable(CREATURE_COLUMNS, 1e6) * (creatures / 1e6) +
    creatures * SIDE_BYTES_PER_CREATURE +
    squares * INDEX_BYTES_PER_SQUARE +
    (landBytes ?? squares * LAND_BYTES_PER_SQUARE);
  const worker = WORKER_BYTES + (creatures > LARGE_WORLD ? COMPILER_BYTES : 0);
  return workerCounts.reduce((sum, workers) => sum + world + workers * worker, PROCESS_BYTES);
}

/** The machine's memory, or its container's if that is less. */
const memoryLimit = (): number => Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);

/** To be called before anything is allocated. The system would otherwise kill the process part-way, without a word. */
export function requireMemory(size: WorldSize, workerCounts: number[] = [1], limit = memoryLimit()): void {
  const bytes = estimateBytes(size, workerCounts);
  if (bytes <= limit) return;
  const [creatures, squares] = [size.creatures, size.squares].map((count) => Math.ceil(count).toLocaleString('en-US'));
  const copies = workerCounts.length > 1 ? `, ${workerCounts.length} times over,` : '';
  throw new InputError(
    `Room for ${creatures} creatures on ${squares} squares${copies} needs about ${inGigabytes(bytes)} of memory, and there is ${inGigabytes(limit)}. Ask for fewer creatures, squares or workers.`,
  );
}
