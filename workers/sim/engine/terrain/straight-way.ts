/** Whether a body could walk a straight line past the walls, stairs included. */

import { crosses, crossing, type WallIndex, wall } from './walls.ts';

/** A wall is no obstacle to one who comes to it along the top of another that is at most a step lower. */
function hasStepUpTo(
  walls: WallIndex,
  count: number,
  lowest: number,
  radius: number,
  ax: number,
  az: number,
  bx: number,
  bz: number,
): boolean {
  const reached = crossing[0];
  for (let index = 0; index < count; index++) {
    walls.read(walls.found[index]);
    if (
      wall.height >= lowest &&
      crosses(wall, radius, ax, az, bx, bz) &&
      crossing[0] < reached &&
      crossing[1] >= reached
    )
      return true;
  }
  return false;
}

/** `lift` is how high above the ground it starts. */
export function passesWalls(
  walls: WallIndex,
  radius: number,
  lift: number,
  stepHeight: number,
  ax: number,
  az: number,
  bx: number,
  bz: number,
): boolean {
  const count = walls.findAlong(ax, az, bx, bz, radius);
  for (let index = 0; index < count; index++) {
    walls.read(walls.found[index]);
    if (wall.height <= stepHeight || !crosses(wall, radius, ax, az, bx, bz)) continue;
    const isUnderfoot = crossing[0] === 0 && wall.height <= lift + stepHeight;
    if (!isUnderfoot && !hasStepUpTo(walls, count, wall.height - stepHeight, radius, ax, az, bx, bz)) return false;
  }
  return true;
}
