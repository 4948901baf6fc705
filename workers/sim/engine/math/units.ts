/** Lengths are integers, in 1/256 ft, so that a step is exact anywhere in the world. */
export const FOOT = 256;

export const TICKS_PER_SECOND = 15;

export const MILE = 5280 * FOOT;

/** The side of a map square. */
export const MAP_SQUARE = 5 * MILE;

/** Hit points and meat are integers, in hundredths. */
export const POINT = 100;

/** Shares and chances are integers, in thousandths. */
export const WHOLE = 1000;

/** Farther than anything in a world, and still a small integer to V8. */
export const FAR = 0x3fff_ffff;

/** Rounded down. An integer, because a fraction is boxed when it crosses a call that is not inlined. */
export function lengthOf(dx: number, dz: number): number {
  return Math.sqrt(dx * dx + dz * dz) | 0;
}

/** How many cells of `1 << shift` it takes to hold every position from 0 to `length`. */
export function countAlong(length: number, shift: number): number {
  return (length >> shift) + 1;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** `value` times a share. */
export function scaled(value: number, share: number): number {
  return ((value * share) / WHOLE) | 0;
}
