import type { Space } from '../space/space.ts';
import type { ColumnArray } from '../tables/table.ts';
import { sampleIndex, type Terrain } from '../terrain/terrain.ts';

/**
 * A read that misses the cache costs as much as a creature's whole turn, but a processor can wait for dozens at once.
 * So a job first reads, in tight loops, the cache lines that it is about to need.
 */

/** Somewhere for what is read to go, so that the reading is not optimised away. */
const sink = new Int32Array(1);

/** The listed rows of a column that has `width` values to a row. */
export function prefetchRows(column: ColumnArray, width: number, rows: Int32Array, count: number): void {
  let seen = 0;
  for (let place = 0; place < count; place++) seen |= column[rows[place] * width];
  sink[0] = seen;
}

/** The entries of `column` that the listed rows point at. */
export function prefetchEntries(column: ColumnArray, entryOf: ColumnArray, rows: Int32Array, count: number): void {
  let seen = 0;
  for (let place = 0; place < count; place++) seen |= column[Math.max(0, entryOf[rows[place]])];
  sink[0] = seen;
}

/** The index cells of those rows, and the cells north and south of them. */
export function prefetchCells(space: Space, rows: Int32Array, from: number, to: number): void {
  const { entries } = space.cells;
  const rowLength = 2 * space.cellsEast;
  let seen = 0;
  for (let place = from; place < to; place++) {
    const entry = 2 * space.listing.cell[rows[place]];
    seen |=
      entries[Math.max(0, entry - rowLength)] |
      entries[entry] |
      entries[Math.min(entries.length - 1, entry + rowLength)];
  }
  sink[0] = seen;
}

export function prefetchLand(space: Space, terrain: Terrain, rows: Int32Array, from: number, to: number): void {
  const { heights, cover, heightGrid, coverGrid } = terrain;
  const { x, z } = space.creatures;
  let seen = 0;
  for (let place = from; place < to; place++) {
    const me = rows[place];
    const column = (x[me] / heightGrid.cellX) | 0;
    const row = (z[me] / heightGrid.cellZ) | 0;
    seen |= heights[sampleIndex(heightGrid, column, row - 1)] | heights[sampleIndex(heightGrid, column, row)];
    seen |= heights[sampleIndex(heightGrid, column, row + 1)];
    seen |= cover[sampleIndex(coverGrid, (x[me] / coverGrid.cellX) | 0, (z[me] / coverGrid.cellZ) | 0)];
  }
  sink[0] = seen;
}
