/** Folds `value` into `hash`. Both, and the result, are 32-bit signed integers. */
export function mix(hash: number, value: number): number {
  let bits = Math.imul(hash ^ value, 0x9e37_79b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85eb_ca6b);
  return ((bits ^ (bits >>> 13)) + 0x6a09_e667) | 0;
}

/** Folds in an integer of up to 53 bits. */
export function mixWide(hash: number, value: number): number {
  return mix(mix(hash, value | 0), Math.floor(value / 0x1_0000_0000));
}

/** In a phase, a larger limit would take the product past 2^53, where compiled code and JavaScript differ. */
export const MAX_ROLL = 1 << 23;

/** Turns a hash into an integer from 0 up to, but not including, `limit`. */
export function below(hash: number, limit: number): number {
  return Math.floor(((hash >>> 2) * limit) / 0x4000_0000) | 0;
}

/** A repeatable sequence, for setting a world up. The tick keeps no such state: see `roll`. */
export class Random {
  private drawn = 0;
  private readonly seed: number;

  constructor(seed: number) {
    this.seed = seed;
  }

  below(limit: number): number {
    return below(mix(mix(this.seed, this.drawn++), this.seed), limit);
  }

  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }
}
