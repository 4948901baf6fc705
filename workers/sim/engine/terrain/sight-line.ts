import { groundAt, isFlat } from './height.ts';
import { clearsProps } from './props.ts';
import { sampleBefore, sampleIndex, type Terrain } from './terrain.ts';
import { crosses, crossing, wall } from './walls.ts';

/**
 * Whether the line between two points stays above the ground, walls and rocks. Touching one blocks it.
 * Trunks are too thin to hide anything, so they count only with `trees`, which is for missiles.
 * The ends are put in a fixed order, so that rounding cannot make the answer differ by direction.
 */
export function isLineClear(
  terrain: Terrain,
  ax: number,
  ay: number,
  az: number,
  bx: number,
  by: number,
  bz: number,
  trees = false,
): boolean {
  const inOrder = ax !== bx ? ax < bx : az !== bz ? az < bz : ay <= by;
  return inOrder
    ? clearsAll(terrain, ax, ay, az, bx, by, bz, trees)
    : clearsAll(terrain, bx, by, bz, ax, ay, az, trees);
}

function clearsAll(
  terrain: Terrain,
  ax: number,
  ay: number,
  az: number,
  bx: number,
  by: number,
  bz: number,
  trees: boolean,
) {
  return (
    clearsGround(terrain, ax, ay, az, bx, by, bz) &&
    clearsWalls(terrain, ax, ay, az, bx, by, bz) &&
    clearsProps(terrain, ax, ay, az, bx, by, bz, trees)
  );
}

/** Over a wall, the line lowered by the wall's height must still clear the ground. */
function clearsWalls(
  terrain: Terrain,
  ax: number,
  ay: number,
  az: number,
  bx: number,
  by: number,
  bz: number,
): boolean {
  const { walls } = terrain;
  const count = walls.findAlong(ax, az, bx, bz, 1);
  for (let index = 0; index < count; index++) {
    walls.read(walls.found[index]);
    // A line due east or south could otherwise slip along the seam between two walls that meet.
    const isInLine =
      ax === bx ? az !== bz && (ax === wall.x0 || ax === wall.x1) : az === bz && (az === wall.z0 || az === wall.z1);
    const nudgeX = isInLine && ax === bx ? (ax === wall.x0 ? 1 : -1) : 0;
    const nudgeZ = isInLine && ax !== bx ? (az === wall.z0 ? 1 : -1) : 0;
    if (!crosses(wall, 0, ax + nudgeX, az + nudgeZ, bx + nudgeX, bz + nudgeZ)) continue;
    const enter = crossing[0];
    const leave = crossing[1];
    const isAbove = clearsGround(
      terrain,
      (ax + (bx - ax) * enter) | 0,
      ((ay + (by - ay) * enter) | 0) - wall.height,
      (az + (bz - az) * enter) | 0,
      (ax + (bx - ax) * leave) | 0,
      ((ay + (by - ay) * leave) | 0) - wall.height,
      (az + (bz - az) * leave) | 0,
    );
    if (!isAbove) return false;
  }
  return true;
}

/**
 * Walks the quads under the line, which never runs west. Over one quad the line's height above the bilinear ground is
 * a parabola in t, so it is lowest at an end of that stretch or at the vertex.
 */
export function clearsGround(terrain: Terrain, ax: number, ay: number, az: number, bx: number, by: number, bz: number) {
  const { heights, heightGrid: grid, heightScale } = terrain;
  if (isFlat(terrain) && Math.min(ay, by) > groundAt(terrain, ax, az) + 1) return true;
  // Measured in cells and in raw height steps.
  const runX = (bx - ax) / grid.cellX;
  const runZ = (bz - az) / grid.cellZ;
  const start = (ay - terrain.heightOffset) / heightScale;
  const rise = (by - ay) / heightScale;
  let column = sampleBefore(ax, grid.cellX);
  let row = sampleBefore(az, grid.cellZ);
  let east = ax / grid.cellX - 0.5 - column;
  let south = az / grid.cellZ - 0.5 - row;
  let enter = 0;
  for (;;) {
    const leaveX = runX > 0 ? (1 - east) / runX : 2;
    const leaveZ = runZ > 0 ? (1 - south) / runZ : runZ < 0 ? -south / runZ : 2;
    const leave = Math.min(leaveX, leaveZ, 1);

    const corner = heights[sampleIndex(grid, column, row)];
    const slopeX = heights[sampleIndex(grid, column + 1, row)] - corner;
    const slopeZ = heights[sampleIndex(grid, column, row + 1)] - corner;
    const twist = heights[sampleIndex(grid, column + 1, row + 1)] - corner - slopeX - slopeZ;
    const constant = start - (corner + slopeX * east + slopeZ * south + twist * east * south);
    const linear = rise - (slopeX * runX + slopeZ * runZ + twist * (east * runZ + south * runX));
    const square = -twist * runX * runZ;
    const vertex = square > 0 ? Math.min(leave, Math.max(enter, -linear / (2 * square))) : enter;
    if (constant + vertex * (linear + vertex * square) <= 0) return false;
    if (constant + leave * (linear + leave * square) <= 0) return false;

    if (leave >= 1) return true;
    if (leaveX <= leaveZ) {
      column++;
      east--;
    } else {
      row += runZ > 0 ? 1 : -1;
      south -= runZ > 0 ? 1 : -1;
    }
    enter = leave;
  }
}
