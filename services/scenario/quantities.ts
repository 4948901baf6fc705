import { FOOT } from '../../workers/sim/index.ts';
import type { Place } from './input/source.ts';

export const FEET_PER_METRE = 1 / 0.3048;

const NUMBER = String.raw`[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
export const LENGTH_PATTERN = String.raw`^\s*(${NUMBER})\s*([mM]|[fF][tT])?\s*$`;
export const DURATION_PATTERN = String.raw`^\s*(${NUMBER})\s*(s|min|h|d)?\s*$`;

const SECONDS_IN: Record<string, number> = { s: 1, min: 60, h: 3600, d: 86_400 };

/** A bare number, or text with a unit. */
export type Quantity = number | string;

/** NaN if it is not a length. */
export function feetOf(length: Quantity): number {
  if (typeof length === 'number') return length;
  const [, amount, unit] = new RegExp(LENGTH_PATTERN).exec(length) ?? [];
  return Number(amount) * (unit?.toLowerCase() === 'm' ? FEET_PER_METRE : 1);
}

/** NaN if it is not a duration. */
export function secondsOf(duration: Quantity): number {
  if (typeof duration === 'number') return duration;
  const [, amount, unit] = new RegExp(DURATION_PATTERN).exec(duration) ?? [];
  return Number(amount) * SECONDS_IN[unit ?? 's'];
}

export function within(place: Place, value: number, min: number, max: number, unit = ''): number {
  if (value >= min && value <= max) return value;
  const [found, low, high] = [value, min, max].map((number) => `${Number(number.toFixed(3))}${unit && ` ${unit}`}`);
  return place.fail(`${found} is out of range. Give from ${low} to ${high}.`);
}

/** In the simulation's units. The limits are in feet. */
export function readLength(place: Place, length: Quantity, min: number, max: number): number {
  return Math.round(within(place, feetOf(length), min, max, 'ft') * FOOT);
}

export interface Extent {
  width: number;
  depth: number;
}

/** In the simulation's units. */
export function readPoint(place: Place, point: readonly Quantity[], { width, depth }: Extent): [number, number] {
  const [x, z] = point.map((length) => Math.round(feetOf(length) * FOOT));
  if (x >= 0 && x <= width && z >= 0 && z <= depth) return [x, z];
  const [east, south] = [width, depth].map((side) => Number((side / FOOT).toFixed(1)));
  return place.fail(`[${point.join(', ')}] is outside the world. Give a point from [0, 0] to [${east}, ${south}] ft.`);
}

export function readRect(place: Place, rect: readonly Quantity[], extent: Extent) {
  const [x0, z0, x1, z1] = rect.map((length) => Math.round(feetOf(length) * FOOT));
  if (x0 >= x1 || z0 >= z1)
    place.fail(`[${rect.join(', ')}] is empty. Give [x0, z0, x1, z1] with x0 < x1 and z0 < z1.`);
  const corner = `[${extent.width / FOOT}, ${extent.depth / FOOT}]`;
  if (x1 <= 0 || z1 <= 0 || x0 >= extent.width || z0 >= extent.depth)
    place.fail(`[${rect.join(', ')}] is outside the world, which ends at ${corner} ft.`);
  return { x0: Math.max(0, x0), z0: Math.max(0, z0), x1: Math.min(extent.width, x1), z1: Math.min(extent.depth, z1) };
}
