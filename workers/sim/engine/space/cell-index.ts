import { CELL_SHIFT, type Space, TILE_SHIFT } from './space.ts';

/**
 * Each cell heads a linked list of its creatures. A creature changes cell about once in a thousand steps, so the lists
 * are updated and not rebuilt. Rows are stored plus one, so that untouched memory is an empty cell.
 */
export function cellAt(space: Space, x: number, z: number): number {
  return (z >> CELL_SHIFT) * space.cellsEast + (x >> CELL_SHIFT);
}

export function tileRowOf(space: Space, cell: number): number {
  return (cell / space.cellsEast) >> (TILE_SHIFT - CELL_SHIFT);
}

export function tileOfCell(space: Space, cell: number): number {
  return tileRowOf(space, cell) * space.tilesEast + ((cell % space.cellsEast) >> (TILE_SHIFT - CELL_SHIFT));
}

export function addToIndex(space: Space, me: number, kind: number): void {
  const { entries } = space.cells;
  const { listing, creatures } = space;
  const cell = cellAt(space, creatures.x[me], creatures.z[me]);
  listing.cell[me] = cell;
  listing.kind[me] = kind;
  listing.next[me] = entries[2 * cell];
  entries[2 * cell] = me + 1;
  entries[2 * cell + 1] |= listing.kind[me];
  space.tiles.count[tileOfCell(space, cell)]++;
}

export function removeFromIndex(space: Space, me: number): void {
  const { entries } = space.cells;
  const { next, kind } = space.listing;
  const cell = space.listing.cell[me];
  if (entries[2 * cell] === me + 1) entries[2 * cell] = next[me];
  let kinds = 0;
  for (let row = entries[2 * cell] - 1; row >= 0; row = next[row] - 1) {
    if (next[row] === me + 1) next[row] = next[me];
    kinds |= kind[row];
  }
  entries[2 * cell + 1] = kinds;
  space.tiles.count[tileOfCell(space, cell)]--;
}

/** For a creature that has changed its cell or its kind. */
export function updateInIndex(space: Space, me: number, kind: number): void {
  removeFromIndex(space, me);
  addToIndex(space, me, kind);
}
