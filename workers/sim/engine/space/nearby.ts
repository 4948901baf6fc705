import { CELL_SHIFT, type Space } from './space.ts';

/** The rows that this thread's last search found, in no fixed order. The next search overwrites them. */
export function foundRows(space: Space): Int32Array {
  return space.found;
}

/** Finds the creatures and carcasses of the given kinds inside a rectangle, edges included, and returns how many. */
export function findInRect(space: Space, x0: number, z0: number, x1: number, z1: number, kinds: number): number {
  const { x, z } = space.creatures;
  const { next, kind } = space.listing;
  const { entries } = space.cells;
  const rows = foundRows(space);
  const west = Math.max(0, x0 >> CELL_SHIFT);
  const east = Math.min(space.cellsEast - 1, x1 >> CELL_SHIFT);
  const south = Math.min(space.cellsSouth - 1, z1 >> CELL_SHIFT);
  let count = 0;
  for (let cellRow = Math.max(0, z0 >> CELL_SHIFT); cellRow <= south; cellRow++) {
    const last = 2 * (cellRow * space.cellsEast + east);
    for (let entry = 2 * (cellRow * space.cellsEast + west); entry <= last; entry += 2) {
      if ((entries[entry + 1] & kinds) === 0) continue;
      for (let row: number = entries[entry] - 1; row >= 0; row = next[row] - 1) {
        // One sign test for the four edges, and no branch on it: whether a herd-mate is inside cannot be predicted.
        const outside = (x[row] - x0) | (x1 - x[row]) | (z[row] - z0) | (z1 - z[row]);
        rows[count] = row;
        if ((kind[row] & kinds) !== 0) count += ~outside >>> 31;
      }
    }
  }
  return count;
}

/** As `findInRect`, for the square round a point. The caller tests the exact distance. */
export function findAround(space: Space, x: number, z: number, range: number, kinds: number): number {
  return findInRect(space, x - range, z - range, x + range, z + range, kinds);
}

/** What `findAround` finds, until the next search. It makes an object, so it is not for the compiled phases. */
export function rowsAround(space: Space, x: number, z: number, range: number, kinds: number): Int32Array {
  return foundRows(space).subarray(0, findAround(space, x, z, range, kinds));
}
