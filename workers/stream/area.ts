import type { Rect } from '../../proto/messages.ts';
import type { Area } from '../sim/index.ts';
import { clamp, FOOT, findInRect, foundRows, type World } from '../sim/index.ts';

export function sizeOf(world: World): [number, number] {
  return [world.terrain.width / FOOT, world.terrain.depth / FOOT];
}

/** The part of a rect, in feet, that is in the world: null if none is. No rect stands for the whole world. */
export function cutToWorld(world: World, rect?: Rect): Rect | null {
  const [width, depth] = sizeOf(world);
  const [x0, z0, x1, z1] = rect ?? [0, 0, width, depth];
  if (x0 > width || z0 > depth || x1 < 0 || z1 < 0) return null;
  return [clamp(x0, 0, width), clamp(z0, 0, depth), clamp(x1, 0, width), clamp(z1, 0, depth)];
}

export function isInside([x0, z0, x1, z1]: Rect, x: number, z: number): boolean {
  return x >= x0 && x <= x1 && z >= z0 && z <= z1;
}

export function inUnits([x0, z0, x1, z1]: Rect): Omit<Area, 'kinds'> {
  return { x0: Math.ceil(x0 * FOOT), z0: Math.ceil(z0 * FOOT), x1: Math.floor(x1 * FOOT), z1: Math.floor(z1 * FOOT) };
}

/** The rows that this thread's world holds inside a rect in feet. Its next search overwrites them. */
export function rowsInside(world: World, rect: Rect, kinds: number): Int32Array {
  const { x0, z0, x1, z1 } = inUnits(rect);
  return foundRows(world).subarray(0, findInRect(world, x0, z0, x1, z1, kinds));
}

let sortKeys = new Float64Array(0);

export function sortById(world: World, unsorted: Iterable<number>): number[] {
  const { id } = world.creatures;
  const rows = unsorted instanceof Int32Array ? unsorted : Int32Array.from(unsorted);
  const count = rows.length;
  if (sortKeys.length < count) sortKeys = new Float64Array(2 * count);
  // A key holds the id above the place, since sorting plain numbers is several times faster than by a comparison.
  const places = 1 << (32 - Math.clz32(count));
  const keys = sortKeys.subarray(0, count);
  for (let place = 0; place < count; place++) keys[place] = id[rows[place]] * places + place;
  keys.sort();
  if (keys[count - 1] > Number.MAX_SAFE_INTEGER) return Array.from(rows).sort((a, b) => id[a] - id[b]);
  const sorted = new Array<number>(count);
  for (let place = 0; place < count; place++) sorted[place] = rows[keys[place] & (places - 1)];
  return sorted;
}
