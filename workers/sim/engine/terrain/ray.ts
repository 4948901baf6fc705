import { FAR } from '../math/units.ts';
import { groundAt } from './height.ts';
import { clearsGround } from './sight-line.ts';
import type { Terrain } from './terrain.ts';

/** Where a ray first meets the ground inside the world, or null if it does not. `direction` is any length but zero. */
export function whereRayLands(
  terrain: Terrain,
  from: readonly number[],
  direction: readonly number[],
): { x: number; z: number } | null {
  const longest = Math.max(...direction.map(Math.abs));
  if (!(longest > 0) || !from.every((value) => Math.abs(value) < FAR / 2)) return null;
  const run = direction.map((value) => value / longest);
  // The stretch of it that is over the world, and not absurdly high or deep.
  let [near, far] = [0, Number.POSITIVE_INFINITY];
  for (const [axis, low, high] of [
    [0, 0, terrain.width],
    [1, -FAR / 2, FAR / 2],
    [2, 0, terrain.depth],
  ]) {
    if (run[axis] === 0 && (from[axis] < low || from[axis] > high)) return null;
    if (run[axis] === 0) continue;
    const ends = [(low - from[axis]) / run[axis], (high - from[axis]) / run[axis]];
    [near, far] = [Math.max(near, Math.min(...ends)), Math.min(far, Math.max(...ends))];
  }
  const pointAt = (along: number) => from.map((start, axis) => start + run[axis] * along);
  const isClear = (start: number, end: number) => {
    const [[ax, ay, az], [bx, by, bz]] = (run[0] < 0 ? [end, start] : [start, end]).map(pointAt);
    return clearsGround(terrain, ax, ay, az, bx, by, bz);
  };
  const [startX, startY, startZ] = pointAt(near);
  if (near > far || startY < groundAt(terrain, startX, startZ)) return null;
  // Each step tests only the nearer half of what is left, so the ground under the ray is read once.
  while (far - near > 1) {
    const middle = (near + far) / 2;
    if (isClear(near, middle)) near = middle;
    else far = middle;
  }
  const [x, , z] = pointAt(far).map(Math.round);
  return isClear(near, far + 1) ? null : { x, z };
}
