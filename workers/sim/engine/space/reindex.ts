import { addToIndex, cellAt, removeFromIndex, tileRowOf } from './cell-index.ts';
import type { Space } from './space.ts';

/**
 * Moves the creatures that have left their cell to their new cell's list, in two phases.
 * A job has a strip of the world's tiles to itself, and writes only the lists and counts there.
 */

export const STRIPS = 8;
/** Fewer than this are not worth sharing out. */
const FEW = 64;

/** How many strips to cut the world into, for so many things to do. */
export function stripsFor(count: number): number {
  return count < FEW ? Math.min(1, count) : STRIPS;
}

export function reindexJobs(space: Space): number {
  return stripsFor(space.totals.crossings[0]);
}

export function stripOf(space: Space, cell: number, strips: number): number {
  return ((tileRowOf(space, cell) * strips) / space.tilesSouth) | 0;
}

export function removeCrossings(space: Space, strip: number): void {
  const strips = reindexJobs(space);
  for (let index = 0; index < space.totals.crossings[0]; index++) {
    const me = space.lists.crossings[index];
    if (stripOf(space, space.listing.cell[me], strips) === strip) removeFromIndex(space, me);
  }
}

export function addCrossings(space: Space, strip: number): void {
  const { x, z } = space.creatures;
  const strips = reindexJobs(space);
  for (let index = 0; index < space.totals.crossings[0]; index++) {
    const me = space.lists.crossings[index];
    if (stripOf(space, cellAt(space, x[me], z[me]), strips) === strip) addToIndex(space, me, space.listing.kind[me]);
  }
}
