/**
 * Whether the next row stands or walks is a coin's toss, and a wrong guess costs the processor more than the work.
 * So a phase first deals its rows into batches of like cases, which takes no branch, and then goes through each.
 * The order of rows changes no result.
 */

import type { Creature } from '../../rules/state/creatures.ts';
import { ROWS_PER_RANGE } from '../../rules/state/layout.ts';

export const BATCHES = 32;
/** Not a power of two, or the ends of all batches would fight over one set of the cache. */
const STRIDE = ROWS_PER_RANGE + 16;

export const dealt = new Int32Array(BATCHES * STRIDE);
const ends = new Int32Array(BATCHES);

export function startOf(batch: number): number {
  return batch * STRIDE;
}

export function endOf(batch: number): number {
  return ends[batch];
}

export function clearBatches(): void {
  for (let batch = 0; batch < BATCHES; batch++) ends[batch] = startOf(batch);
}

export function deal(batch: number, me: Creature): void {
  dealt[ends[batch]++] = me;
}

/** 1 or 0, without a branch. */
export function oneIfAny(bits: number): number {
  return (bits | (0 - bits)) >>> 31;
}

export function oneIfLess(a: number, b: number): number {
  return (a - b) >>> 31;
}
