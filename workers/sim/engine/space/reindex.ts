/**
 * Moves the creatures that have left their cell to their new cell's list, in two phases, or lists all afresh.
 * A job has a strip of the world's tiles to itself, and writes only the lists and counts there.
 */

import { Life } from '../../rules/state/codes.ts';
import type { World } from '../../rules/state/world.ts';
import { cellAt, list, tileRowOf, unlist } from './cell-index.ts';

export const STRIPS = 8;
/** Fewer than this are not worth sharing out. */
const FEW = 64;

export function refileJobs(world: World): number {
  const crossings = world.totals.crossings[0];
  return crossings < FEW ? Math.min(1, crossings) : STRIPS;
}

function stripOf(world: World, cell: number, strips: number): number {
  return ((tileRowOf(world, cell) * strips) / world.tilesSouth) | 0;
}

export function leaveCells(world: World, strip: number): void {
  const strips = refileJobs(world);
  for (let index = 0; index < world.totals.crossings[0]; index++) {
    const me = world.lists.crossings[index];
    if (stripOf(world, world.listing.cell[me], strips) === strip) unlist(world, me);
  }
}

export function enterCells(world: World, strip: number): void {
  const { x, z } = world.creatures;
  const strips = refileJobs(world);
  for (let index = 0; index < world.totals.crossings[0]; index++) {
    const me = world.lists.crossings[index];
    if (stripOf(world, cellAt(world, x[me], z[me]), strips) === strip) list(world, me);
  }
}

/** Into an empty index. Backwards, so that each list runs forwards through memory. */
export function listAll(world: World, strip: number): void {
  const { life, x, z } = world.creatures;
  for (let me = world.totals.rows[0] - 1; me >= 0; me--)
    if (life[me] !== Life.Gone && stripOf(world, cellAt(world, x[me], z[me]), STRIPS) === strip) list(world, me);
}
