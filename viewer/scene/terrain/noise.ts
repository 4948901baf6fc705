const SIDE = 256;
const WRAP = SIDE - 1;

/** A repeatable number from 0 up to 1 for a lattice point, so that neighbouring tiles agree. */
export function hashAt(column: number, row: number, purpose: number): number {
  let bits = Math.imul(column, 0x2c1b3c6d) ^ Math.imul(row, 0x297a2d39) ^ Math.imul(purpose + 1, 0x68e31da5);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const SPECKLE = Float32Array.from(
  { length: SIDE * SIDE },
  (_, index) => 2 * hashAt(index % SIDE, Math.floor(index / SIDE), 0) - 1,
);

function speckleAt(x: number, z: number): number {
  const column = Math.floor(x);
  const row = Math.floor(z);
  const east = x - column;
  const upper = (row & WRAP) * SIDE;
  const lower = ((row + 1) & WRAP) * SIDE;
  const left = column & WRAP;
  const right = (column + 1) & WRAP;
  const north = SPECKLE[upper + left] + (SPECKLE[upper + right] - SPECKLE[upper + left]) * east;
  const south = SPECKLE[lower + left] + (SPECKLE[lower + right] - SPECKLE[lower + left]) * east;
  return north + (south - north) * (z - row);
}

/** Blotches about `size` across, from -1 to 1. Two lattices, turned off the axes, hide each other's grain. */
export function noiseAt(x: number, z: number, size: number): number {
  const east = x / size;
  const south = z / size;
  const first = speckleAt(0.94 * east + 0.34 * south, 0.94 * south - 0.34 * east);
  return (first + speckleAt(0.7 * east - 1.1 * south + 91, 0.7 * south + 1.1 * east)) / 2;
}
