import type { Rect } from '../../proto/messages.ts';
import { clamp, FOOT } from '../sim/math/units.ts';
import { findInRect, foundRows } from '../sim/space/nearby.ts';
import type { World } from '../sim/world/world.ts';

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

/** The rows inside a rect in feet. The thread's next search overwrites them. */
export function rowsInside(world: World, [x0, z0, x1, z1]: Rect, kinds: number): Int32Array {
  const west = Math.ceil(x0 * FOOT);
  const north = Math.ceil(z0 * FOOT);
  const count = findInRect(world, west, north, Math.floor(x1 * FOOT), Math.floor(z1 * FOOT), kinds);
  return foundRows(world).subarray(0, count);
}

export function sortById(world: World, rows: Iterable<number>): number[] {
  const { id } = world.creatures;
  return Array.from(rows).sort((a, b) => id[a] - id[b]);
}
