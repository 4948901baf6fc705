/**
 * A read that misses the cache costs as much as a creature's whole turn, but a processor can wait for dozens at once.
 * So a phase first reads, in tight loops, the lines that it is about to need. It changes nothing.
 */

import type { World } from '../../rules/state/world.ts';
import { CACHE_LINE, type ColumnArray } from '../tables/table.ts';
import { sampleIndex } from '../terrain/terrain.ts';
import { dealt, endOf, startOf } from './batches.ts';

/** Somewhere for what is read to go, so that the reading is not optimised away. */
const sink = new Int32Array(1);

export function preloadColumn(
  world: World,
  range: number,
  column: Exclude<ColumnArray, Float64Array>,
  perRow = 1,
): void {
  const end = world.ranges.to[range] * perRow;
  let seen = 0;
  for (let at = world.ranges.from[range] * perRow; at < end; at += (CACHE_LINE / column.BYTES_PER_ELEMENT) | 0)
    seen |= column[at];
  sink[0] = seen;
}

/** A herd's rows lie together, so every few rows will do to find nearly all herds. */
const ROWS_A_HERD = 6;

export function preloadHerds(world: World, range: number): void {
  const { leader, range: reach, onTheMove } = world.herds;
  let seen = 0;
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me += ROWS_A_HERD) {
    const herd = Math.max(0, world.creatures.herd[me]);
    seen |= leader[herd] | reach[herd] | onTheMove[herd];
  }
  sink[0] = seen;
}

export function preloadHaste(world: World, range: number): void {
  let seen = 0;
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me += ROWS_A_HERD)
    seen |= world.haste.stamp[world.listing.cell[me]];
  sink[0] = seen;
}

/** The index cells of a batch's creatures, and those north and south of them. */
export function preloadCells(world: World, batch: number): void {
  const { entries } = world.cells;
  const rowLength = 2 * world.cellsEast;
  let seen = 0;
  for (let place = startOf(batch), end = endOf(batch); place < end; place++) {
    const entry = 2 * world.listing.cell[dealt[place]];
    seen |=
      entries[Math.max(0, entry - rowLength)] |
      entries[entry] |
      entries[Math.min(entries.length - 1, entry + rowLength)];
  }
  sink[0] = seen;
}

export function preloadOwnCells(world: World, batch: number): void {
  let seen = 0;
  for (let place = startOf(batch), end = endOf(batch); place < end; place++)
    seen |= world.cells.entries[2 * world.listing.cell[dealt[place]]];
  sink[0] = seen;
}

export function preloadLand(world: World, batch: number): void {
  const { heights, cover, heightGrid, coverGrid } = world.terrain;
  const { x, z } = world.creatures;
  let seen = 0;
  for (let place = startOf(batch), end = endOf(batch); place < end; place++) {
    const me = dealt[place];
    const column = (x[me] / heightGrid.cellX) | 0;
    const row = (z[me] / heightGrid.cellZ) | 0;
    seen |= heights[sampleIndex(heightGrid, column, row - 1)] | heights[sampleIndex(heightGrid, column, row)];
    seen |= heights[sampleIndex(heightGrid, column, row + 1)];
    seen |= cover[sampleIndex(coverGrid, (x[me] / coverGrid.cellX) | 0, (z[me] / coverGrid.cellZ) | 0)];
  }
  sink[0] = seen;
}
