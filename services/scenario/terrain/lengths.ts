/** A scale as it is written in flags and keys. Each parser gives metres, or undefined for invalid text. */

import { feetOf, type Quantity } from '../quantities.ts';
import { type CellSize, HIGHEST, LOWEST, METRES_PER_FOOT } from './height-map.ts';

export const CELL_FORM = 'a length such as 30m, or east by south such as 66mx93m';
export const RANGE_FORM = `the heights of black and of white, lowest first, such as 428m..1642m, within ${LOWEST}m..${HIGHEST}m`;

/** To a micrometre, which undoes the error of going through feet. */
export function metresOf(length: Quantity): number {
  return Math.round(feetOf(length) * METRES_PER_FOOT * 1e6) / 1e6;
}

export function parseCell(given: Quantity | Quantity[]): CellSize | undefined {
  const sides = (Array.isArray(given) ? given : String(given).split(/[x×]/i)).map(metresOf);
  const isValid = sides.length <= 2 && sides.every((side) => side > 0 && Number.isFinite(side));
  return isValid ? [sides[0], sides[1] ?? sides[0]] : undefined;
}

export function parseRange(given: string | Quantity[]): [number, number] | undefined {
  const ends = Array.isArray(given) ? given.map(String) : given.split('..');
  // In 428..1642m the first number would be feet, which is never what was meant.
  if (ends.length !== 2 || (ends.some((end) => /m/i.test(end)) && ends.some((end) => Number(end)))) return undefined;
  const [low, high] = ends.map(metresOf);
  return low >= LOWEST && low < high && high <= HIGHEST ? [low, high] : undefined;
}
