/** The round things that the last survey found in reach: bodies, trunks and rocks. */

import { eastOf, southOf } from '../math/angles.ts';

const UNIT = 16_384;
/** Covers the rounding of a step. */
const SKIN = 2;

/** Triples: east, south, and the distance at which it touches. With more than it holds, no way is clear. */
const discs = new Int32Array(3 * 32_768);
let end = 0;
let elbowRoom = 0;

export function clearDiscs(): void {
  end = 0;
}

export function hasDiscs(): boolean {
  return end > 0;
}

export function addDisc(dx: number, dz: number, touching: number): void {
  if (end === discs.length) return;
  discs[end] = dx;
  discs[end + 1] = dz;
  discs[end + 2] = touching;
  end += 3;
}

/** Makes the ways that are tested next pass this wide, or no nearer than they already are. */
export function keepElbowRoom(room: number): void {
  elbowRoom = room;
}

export function missesDiscs(heading: number, distance: number): boolean {
  if (end === discs.length) return false;
  const east = eastOf(heading, UNIT) / UNIT;
  const south = southOf(heading, UNIT) / UNIT;
  for (let index = 0; index < end; index += 3) {
    const dx = discs[index];
    const dz = discs[index + 1];
    const touching = discs[index + 2] + SKIN + elbowRoom;
    const along = dx * east + dz * south;
    const gone = Math.min(along, distance);
    if (along > 0 && dx * dx + dz * dz - gone * (2 * along - gone) < touching * touching) return false;
  }
  return true;
}
