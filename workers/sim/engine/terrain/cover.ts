import { COVERS, Cover } from './cover-kinds.ts';
import { sampleBefore, sampleIndex, type Terrain } from './terrain.ts';
import { depthInside } from './walls.ts';

/**
 * The cover at a point: of the four samples round it, the kind with the most bilinear weight. That rounds off
 * shores and wood edges, which would otherwise be staircases of whole cells.
 */
export function coverAt(terrain: Terrain, x: number, z: number): Cover {
  const { patches, cover, coverGrid: grid } = terrain;
  for (let index = patches.length - 1; index >= 0; index--) {
    const patch = patches[index];
    if (x >= patch.x0 && x <= patch.x1 && z >= patch.z0 && z <= patch.z1) return patch.cover;
  }
  const column = sampleBefore(x, grid.cellX);
  const row = sampleBefore(z, grid.cellZ);
  const northWest = cover[sampleIndex(grid, column, row)];
  const northEast = cover[sampleIndex(grid, column + 1, row)];
  const southWest = cover[sampleIndex(grid, column, row + 1)];
  const southEast = cover[sampleIndex(grid, column + 1, row + 1)];
  if (northWest === northEast && northWest === southWest && northWest === southEast) return northWest;

  const east = x / grid.cellX - 0.5 - column;
  const south = z / grid.cellZ - 0.5 - row;
  let best = Cover.Open;
  let bestWeight = 0;
  for (let kind = 0; kind < COVERS.length; kind++) {
    const north = (northWest === kind ? 1 - east : 0) + (northEast === kind ? east : 0);
    const below = (southWest === kind ? 1 - east : 0) + (southEast === kind ? east : 0);
    const weight = north * (1 - south) + below * south;
    if (weight > bestWeight) {
      best = kind;
      bestWeight = weight;
    }
  }
  return best;
}

/** Whether there is sure to be no cover that conceals within `room` of a point. */
export function isOpenAround(
  { patches, cover, coverGrid: grid }: Terrain,
  x: number,
  z: number,
  room: number,
): boolean {
  for (let index = 0; index < patches.length; index++)
    if (depthInside(patches[index], room, x, z) >= 0 && COVERS[patches[index].cover].conceals) return false;
  const west = sampleBefore(x - room, grid.cellX);
  const east = sampleBefore(x + room, grid.cellX) + 1;
  const south = sampleBefore(z + room, grid.cellZ) + 1;
  for (let row = sampleBefore(z - room, grid.cellZ); row <= south; row++)
    for (let column = west; column <= east; column++)
      if (COVERS[cover[sampleIndex(grid, column, row)]].conceals) return false;
  return true;
}
