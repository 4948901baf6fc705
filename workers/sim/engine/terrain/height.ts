import { WHOLE } from '../math/units.ts';
import { sampleBefore, sampleIndex, type Terrain } from './terrain.ts';

/** Flat land has one height sample. Compiled code knows which it has, so asking costs it nothing. */
export function isFlat({ heightGrid }: Terrain): boolean {
  return heightGrid.columns === 1 && heightGrid.rows === 1;
}

/** The ground's height: bilinear between the four samples round the point. */
export function groundAt(terrain: Terrain, x: number, z: number): number {
  const { heights, heightGrid: grid } = terrain;
  if (isFlat(terrain)) return Math.floor(terrain.heightOffset + heights[0] * terrain.heightScale + 0.5) | 0;
  const column = sampleBefore(x, grid.cellX);
  const row = sampleBefore(z, grid.cellZ);
  const east = x / grid.cellX - 0.5 - column;
  const south = z / grid.cellZ - 0.5 - row;
  const northWest = heights[sampleIndex(grid, column, row)];
  const southWest = heights[sampleIndex(grid, column, row + 1)];
  const north = northWest + (heights[sampleIndex(grid, column + 1, row)] - northWest) * east;
  const below = southWest + (heights[sampleIndex(grid, column + 1, row + 1)] - southWest) * east;
  return Math.floor(terrain.heightOffset + (north + (below - north) * south) * terrain.heightScale + 0.5) | 0;
}

/**
 * Whether the quad south-east of a sample is a cliff: steeper at its centre than `maxGrade`, in thousandths.
 * A quad is a cliff or not as a whole, so that moving and route planning agree about it.
 */
export function isCliffQuad(terrain: Terrain, column: number, row: number, maxGrade: number): boolean {
  if (isFlat(terrain)) return false;
  const { heights, heightGrid: grid } = terrain;
  const falling = heights[sampleIndex(grid, column + 1, row + 1)] - heights[sampleIndex(grid, column, row)];
  const rising = heights[sampleIndex(grid, column + 1, row)] - heights[sampleIndex(grid, column, row + 1)];
  const scale = (terrain.heightScale * WHOLE) / 2;
  const east = ((falling + rising) * scale) / grid.cellX;
  const south = ((falling - rising) * scale) / grid.cellZ;
  return east * east + south * south > maxGrade * maxGrade;
}

export function isCliffAt(terrain: Terrain, x: number, z: number, maxGrade: number): boolean {
  const grid = terrain.heightGrid;
  return isCliffQuad(terrain, sampleBefore(x, grid.cellX), sampleBefore(z, grid.cellZ), maxGrade);
}
