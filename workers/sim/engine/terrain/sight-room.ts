import { clamp, FAR, lengthOf } from '../math/units.ts';
import { groundAt } from './height.ts';
import { PLOT_SHIFT, PropKind, prop, propIn } from './props.ts';
import { clearsGround } from './sight-line.ts';
import { sampleBefore, sampleIndex, type Terrain } from './terrain.ts';

/** On a finer grid, testing the line on each tick is quicker. */
const MOST_SAMPLES = 64;
/** Covers the rounding of both ends' heights. */
const ROUNDING = 2;

/**
 * The most that a line between two points on the ground can sink toward the ground, when each end moves up to `room`.
 * A tilt that is the same everywhere changes nothing, so it goes by how much the slopes around the line differ.
 */
function sagOf(terrain: Terrain, ax: number, az: number, bx: number, bz: number, room: number): number {
  const { heights, heightGrid: grid } = terrain;
  const west = sampleBefore(Math.min(ax, bx) - room, grid.cellX);
  const east = sampleBefore(Math.max(ax, bx) + room, grid.cellX) + 1;
  const north = sampleBefore(Math.min(az, bz) - room, grid.cellZ);
  const south = sampleBefore(Math.max(az, bz) + room, grid.cellZ) + 1;
  if ((east - west) * (south - north) > MOST_SAMPLES) return FAR >> 1;
  let leastEast = FAR;
  let mostEast = -FAR;
  let leastSouth = FAR;
  let mostSouth = -FAR;
  for (let row = north; row <= south; row++) {
    for (let column = west; column <= east; column++) {
      const here = heights[sampleIndex(grid, column, row)];
      if (column < east) {
        const rise = heights[sampleIndex(grid, column + 1, row)] - here;
        leastEast = Math.min(leastEast, rise);
        mostEast = Math.max(mostEast, rise);
      }
      if (row < south) {
        const rise = heights[sampleIndex(grid, column, row + 1)] - here;
        leastSouth = Math.min(leastSouth, rise);
        mostSouth = Math.max(mostSouth, rise);
      }
    }
  }
  const spread = (mostEast - leastEast) / grid.cellX + (mostSouth - leastSouth) / grid.cellZ;
  return Math.min(FAR >> 1, Math.ceil(room * spread * Math.abs(terrain.heightScale))) | 0;
}

/** Whether the line between eyes so high above the ground is sure to clear ground and rocks while each moves up to `room`. */
export function staysClear(
  terrain: Terrain,
  ax: number,
  eyeA: number,
  az: number,
  bx: number,
  eyeB: number,
  bz: number,
  room: number,
): boolean {
  const sag = sagOf(terrain, ax, az, bx, bz, room) + ROUNDING;
  const ay = groundAt(terrain, ax, az) + eyeA - sag;
  const by = groundAt(terrain, bx, bz) + eyeB - sag;
  return ax <= bx
    ? clearsGround(terrain, ax, ay, az, bx, by, bz) && passesRocks(terrain, ax, az, bx, bz, room)
    : clearsGround(terrain, bx, by, bz, ax, ay, az) && passesRocks(terrain, bx, bz, ax, az, room);
}

/** Whether no rock comes within `room` of a line that never runs west. */
function passesRocks(terrain: Terrain, ax: number, az: number, bx: number, bz: number, room: number): boolean {
  if (terrain.props.rocks === 0) return true;
  const runX = bx - ax;
  const runZ = bz - az;
  const slope = runZ / Math.max(1, runX);
  for (let column = (ax - room) >> PLOT_SHIFT; column <= (bx + room) >> PLOT_SHIFT; column++) {
    const fromZ = az + slope * Math.max(0, (column << PLOT_SHIFT) - room - ax);
    const toZ = bz - slope * Math.max(0, bx - ((column + 1) << PLOT_SHIFT) - room);
    const lastRow = (Math.max(fromZ, toZ) + room) >> PLOT_SHIFT;
    for (let row = (Math.min(fromZ, toZ) - room) >> PLOT_SHIFT; row <= lastRow; row++) {
      if (propIn(terrain, column, row, terrain.props.rocks) === PropKind.None) continue;
      const along = clamp(((prop.x - ax) * runX + (prop.z - az) * runZ) / Math.max(1, runX * runX + runZ * runZ), 0, 1);
      if (lengthOf(prop.x - ax - along * runX, prop.z - az - along * runZ) <= prop.radius + room + ROUNDING)
        return false;
    }
  }
  return true;
}
