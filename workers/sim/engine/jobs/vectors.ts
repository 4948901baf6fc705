/**
 * Work on a block of rows at once. The compiler replaces each of these functions with vector instructions.
 * Jobs begin at a whole block, so no two threads write one.
 */

export const BLOCK_ROWS = 16;
/** A square with more rows than this is cut into several jobs. */
export const ROWS_PER_RANGE = 2048;

export function roundUpToBlock(rows: number): number {
  return Math.ceil(rows / BLOCK_ROWS) * BLOCK_ROWS;
}

/** A bit for each row of the block that holds `value`. */
export function matchBlock(column: Uint8Array, first: number, value: number): number {
  let bits = 0;
  for (let lane = 0; lane < BLOCK_ROWS; lane++) if (column[first + lane] === value) bits |= 1 << lane;
  return bits;
}

/** Takes one from each row that is above zero. */
export function countDownBlock(column: Uint8Array, first: number): void {
  for (let row = first; row < first + BLOCK_ROWS; row++) if (column[row] > 0) column[row]--;
}

/** Adds its amount to each row whose `mask` is not zero. No sum goes below zero. */
export function addToBlock(sums: Int32Array, amounts: Int16Array, mask: Uint8Array, first: number): void {
  for (let row = first; row < first + BLOCK_ROWS; row++)
    if (mask[row] !== 0) sums[row] = Math.max(0, sums[row] + amounts[row]);
}

/** Lists the rows from `from` up to `to` that hold `value`, and returns how many there are. */
export function listRows(column: Uint8Array, value: number, from: number, to: number, rows: Int32Array): number {
  let count = 0;
  for (let first = from; first < to; first += BLOCK_ROWS) {
    for (let bits = matchBlock(column, first, value); bits !== 0; bits &= bits - 1)
      rows[count++] = first + 31 - Math.clz32(bits & -bits);
  }
  return count;
}
