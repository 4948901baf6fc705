import { FOOT, lengthOf } from '../math/units.ts';
import { coverAt } from './cover.ts';
import { Cover } from './cover-kinds.ts';
import { isCliffAt, isCliffQuad, isFlat } from './height.ts';
import { type Grid, sampleBefore, sampleIndex, type Terrain } from './terrain.ts';
import { depthInside } from './walls.ts';

/** The most room that one look at the ground vouches for. */
export const MAX_FIRM_ROOM = 100 * FOOT;

/** Water and cliffs are tested at points this far apart. */
export const PROBE_SPACING = 3 * FOOT;

export function roomToEdge(terrain: Terrain, x: number, z: number): number {
  return Math.min(x, z, terrain.width - x, terrain.depth - z);
}

/** Neither deep water nor a cliff. */
export function isFirmGround(terrain: Terrain, x: number, z: number, maxGrade: number): boolean {
  return coverAt(terrain, x, z) !== Cover.Water && !isCliffAt(terrain, x, z, maxGrade);
}

/** Whether any of the quad south-east of a cover sample may be under water. */
function isShoreQuad({ cover, coverGrid: grid }: Terrain, column: number, row: number): boolean {
  return (
    cover[sampleIndex(grid, column, row)] === Cover.Water ||
    cover[sampleIndex(grid, column + 1, row)] === Cover.Water ||
    cover[sampleIndex(grid, column, row + 1)] === Cover.Water ||
    cover[sampleIndex(grid, column + 1, row + 1)] === Cover.Water
  );
}

/** No more than the distance from a point to a quad. */
function roomToQuad(grid: Grid, column: number, row: number, x: number, z: number): number {
  const acrossX = Math.abs(x - (column + 1) * grid.cellX) - (grid.cellX >> 1);
  const acrossZ = Math.abs(z - (row + 1) * grid.cellZ) - (grid.cellZ >> 1);
  return Math.max(0, acrossX - 1, acrossZ - 1);
}

/** How far from a point the ground is sure to be firm. It may be firm farther than that. */
export function firmRoomAt(terrain: Terrain, x: number, z: number, maxGrade: number): number {
  const { heightGrid, coverGrid } = terrain;
  const reach = Math.min(MAX_FIRM_ROOM, heightGrid.cellX, heightGrid.cellZ, coverGrid.cellX, coverGrid.cellZ);
  const heightColumn = sampleBefore(x, heightGrid.cellX);
  const heightRow = sampleBefore(z, heightGrid.cellZ);
  const coverColumn = sampleBefore(x, coverGrid.cellX);
  const coverRow = sampleBefore(z, coverGrid.cellZ);
  let room = reach;
  for (let index = 0; index < terrain.patches.length; index++) {
    const patch = terrain.patches[index];
    if (patch.cover === Cover.Water) room = Math.min(room, Math.max(0, -depthInside(patch, 1, x, z)));
  }
  if (isFlat(terrain) && terrain.cover.length === 1 && terrain.cover[0] !== Cover.Water) return room;
  for (let south = -1; south <= 1; south++) {
    for (let east = -1; east <= 1; east++) {
      if (isCliffQuad(terrain, heightColumn + east, heightRow + south, maxGrade)) {
        room = Math.min(room, roomToQuad(heightGrid, heightColumn + east, heightRow + south, x, z));
      }
      if (isShoreQuad(terrain, coverColumn + east, coverRow + south)) {
        room = Math.min(room, roomToQuad(coverGrid, coverColumn + east, coverRow + south, x, z));
      }
    }
  }
  return room;
}

export function isFirmAlong(
  terrain: Terrain,
  ax: number,
  az: number,
  bx: number,
  bz: number,
  maxGrade: number,
): boolean {
  const length = lengthOf(bx - ax, bz - az);
  for (let along = 0; along < length; ) {
    const x = ax + ((((bx - ax) * along) / length) | 0);
    const z = az + ((((bz - az) * along) / length) | 0);
    const room = firmRoomAt(terrain, x, z, maxGrade);
    if (room === 0 && !isFirmGround(terrain, x, z, maxGrade)) return false;
    along += Math.max(PROBE_SPACING, room);
  }
  return isFirmGround(terrain, bx, bz, maxGrade);
}
