import type { Space } from '../space/space.ts';
import type { Terrain } from '../terrain/terrain.ts';
import { prefetchCells, prefetchLand } from './prefetch.ts';

/**
 * Runs a rule on a list of rows. Whether the next row stands or walks is a coin toss, and a mispredicted branch costs
 * more than the work. So the rows are first sorted into batches of like cases. Their order changes no result.
 */

/** A square with more rows than this is cut into several jobs. */
export const ROWS_PER_RANGE = 2048;

type RowFunction<World, Result> = (world: World, row: number) => Result;

export interface RowRule<World> {
  readonly only: RowFunction<World, boolean>;
  readonly each: RowFunction<World, void>;
  /** Up to five cheap tests that tell the rule's cases apart, and what more it reads when one holds. */
  readonly cases: readonly { readonly when: RowFunction<World, boolean>; readonly reads?: 'land' | 'cells' }[];
}

interface Rows extends Space {
  readonly terrain: Terrain;
}

const MAX_BATCHES = 32;
/** Not a power of two, or the ends of all batches would fight over one set of the cache. */
const STRIDE = ROWS_PER_RANGE + 16;
const batched = new Int32Array(MAX_BATCHES * STRIDE);
const ends = new Int32Array(MAX_BATCHES);

function runBatch<World extends Rows>(world: World, rule: RowRule<World>, batch: number): void {
  const start = batch * STRIDE;
  const end = ends[batch];
  let bit = 1 << rule.cases.length;
  for (const { reads } of rule.cases) {
    bit >>= 1;
    if (reads === 'land' && (batch & bit) !== 0) prefetchLand(world, world.terrain, batched, start, end);
    if (reads === 'cells' && (batch & bit) !== 0) prefetchCells(world, batched, start, end);
  }
  for (let place = start; place < end; place++) rule.each(world, batched[place]);
}

export function runInBatches<World extends Rows>(
  world: World,
  rule: RowRule<World>,
  rows: Int32Array,
  count: number,
): void {
  const batches = 1 << rule.cases.length;
  for (let batch = 0; batch < batches; batch++) ends[batch] = batch * STRIDE;
  for (let place = 0; place < count; place++) {
    const row = rows[place];
    if (!rule.only(world, row)) continue;
    let batch = 0;
    for (const { when } of rule.cases) batch = (batch << 1) | (when(world, row) ? 1 : 0);
    batched[ends[batch]++] = row;
  }
  for (let batch = 0; batch < batches; batch++) runBatch(world, rule, batch);
}
