import { kindOf } from '../../rules/perception/kinds.ts';
import type { Creature } from '../../rules/state/creatures.ts';
import { CELL_SHIFT, TILE_SHIFT } from '../../rules/state/layout.ts';
import type { World } from '../../rules/state/world.ts';

/**
 * Each cell heads a linked list of its creatures. A creature changes cell about once in a thousand steps, so the lists
 * are mended and not rebuilt. Rows are stored plus one, so that untouched memory is an empty cell.
 */
export function cellAt(world: World, x: number, z: number): number {
  return (z >> CELL_SHIFT) * world.cellsEast + (x >> CELL_SHIFT);
}

export function tileRowOf(world: World, cell: number): number {
  return (cell / world.cellsEast) >> (TILE_SHIFT - CELL_SHIFT);
}

function tileOfCell(world: World, cell: number): number {
  return tileRowOf(world, cell) * world.tilesEast + ((cell % world.cellsEast) >> (TILE_SHIFT - CELL_SHIFT));
}

export function list(world: World, me: Creature): void {
  const { entries } = world.cells;
  const { listing, creatures } = world;
  const cell = cellAt(world, creatures.x[me], creatures.z[me]);
  listing.cell[me] = cell;
  listing.kind[me] = kindOf(world, me);
  listing.next[me] = entries[2 * cell];
  entries[2 * cell] = me + 1;
  entries[2 * cell + 1] |= listing.kind[me];
  world.tiles.count[tileOfCell(world, cell)]++;
}

export function unlist(world: World, me: Creature): void {
  const { entries } = world.cells;
  const { next, kind } = world.listing;
  const cell = world.listing.cell[me];
  if (entries[2 * cell] === me + 1) entries[2 * cell] = next[me];
  let kinds = 0;
  for (let row = entries[2 * cell] - 1; row >= 0; row = next[row] - 1) {
    if (next[row] === me + 1) next[row] = next[me];
    kinds |= kind[row];
  }
  entries[2 * cell + 1] = kinds;
  world.tiles.count[tileOfCell(world, cell)]--;
}

/** For a creature that has changed its cell or its kind. */
export function relist(world: World, me: Creature): void {
  unlist(world, me);
  list(world, me);
}
