import { NOBODY } from './table.ts';

/**
 * The lowest free entry of a side table, or a new one at its end. An entry is free when its `holder` is NOBODY.
 * `free` counts them, which spares the search while a world is being filled.
 */
export function claimEntry(holder: Int32Array, used: Int32Array, free: Int32Array): number {
  if (free[0] === 0) return used[0]++;
  free[0]--;
  return holder.indexOf(NOBODY);
}

export function releaseEntry(holder: Int32Array, free: Int32Array, entry: number): void {
  holder[entry] = NOBODY;
  free[0]++;
}
