import { FOOT } from '../math/units.ts';
import { Cover } from '../terrain/cover-kinds.ts';
import { isCliffQuad } from '../terrain/height.ts';
import type { Rect } from '../terrain/rect.ts';
import { type Grid, sampleIndex, type Terrain } from '../terrain/terrain.ts';

/** Routes keep this much more than a body's radius from walls, and this far from water and cliffs. */
const WALL_MARGIN = FOOT / 8;
const BRINK_MARGIN = 2 * FOOT;

/** Whom a route is for. */
export interface Walker {
  radius: number;
  /** Walls no higher than this are walked over. */
  stepsOver: number;
}

export function grown({ x0, z0, x1, z1 }: Rect, margin: number): Rect {
  return { x0: x0 - margin, z0: z0 - margin, x1: x1 + margin, z1: z1 + margin };
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x0 < b.x1 && b.x0 < a.x1 && a.z0 < b.z1 && b.z0 < a.z1;
}

/** Adds a rectangle for each run of blocked cells along a row. Cell (0, 0) begins `shift` cells from the world's corner. */
function addRuns(
  blocks: Rect[],
  area: Rect,
  grid: Grid,
  shift: number,
  margin: number,
  isBlocked: (column: number, row: number) => boolean,
): void {
  const { cellX, cellZ } = grid;
  const near = grown(area, margin);
  const lastColumn = Math.floor(near.x1 / cellX - shift);
  for (let row = Math.floor(near.z0 / cellZ - shift); row <= near.z1 / cellZ - shift; row++) {
    for (let column = Math.floor(near.x0 / cellX - shift); column <= lastColumn; column++) {
      if (!isBlocked(column, row)) continue;
      const x0 = Math.floor((column + shift) * cellX);
      while (column < lastColumn && isBlocked(column + 1, row)) column++;
      const [z0, x1, z1] = [(row + shift) * cellZ, (column + 1 + shift) * cellX, (row + 1 + shift) * cellZ].map(
        Math.ceil,
      );
      blocks.push(grown({ x0, z0, x1, z1 }, margin));
    }
  }
}

/** Rectangles that between them cover every point of `area` where the walker's centre should not go. */
export function blockedGroundIn(terrain: Terrain, maxGrade: number, walker: Walker, area: Rect): Rect[] {
  const { walls, cover, coverGrid, heightGrid } = terrain;
  const clearance = walker.radius + WALL_MARGIN;
  const blocks: Rect[] = [];
  const count = walls.findAlong(area.x0, area.z0, area.x1, area.z1, clearance);
  for (const wall of walls.listFound(count)) if (wall.height > walker.stepsOver) blocks.push(grown(wall, clearance));
  for (const patch of terrain.patches) if (patch.cover === Cover.Water) blocks.push(grown(patch, BRINK_MARGIN));
  addRuns(blocks, area, heightGrid, 0.5, BRINK_MARGIN, (column, row) => isCliffQuad(terrain, column, row, maxGrade));
  // A rounded shore can bulge a sixth of a cell past its sample's own cell.
  const bulge = Math.ceil(Math.max(coverGrid.cellX, coverGrid.cellZ) / 6) + BRINK_MARGIN;
  addRuns(
    blocks,
    area,
    coverGrid,
    0,
    bulge,
    (column, row) => cover[sampleIndex(coverGrid, column, row)] === Cover.Water,
  );
  return blocks.filter((block) => overlap(block, area));
}

/** What is left of `area` round the blocks, as rectangles that do not overlap. */
export function openGroundIn(area: Rect, blocks: Rect[]): Rect[] {
  const inside = blocks.flatMap(({ z0, z1 }) => [z0, z1]).filter((z) => z > area.z0 && z < area.z1);
  const cuts = [...new Set([area.z0, ...inside, area.z1])].sort((a, b) => a - b);
  const westFirst = [...blocks.toSorted((a, b) => a.x0 - b.x0), { ...area, x0: area.x1 }];
  const open: Rect[] = [];
  let above: Rect[] = [];
  for (let cut = 1; cut < cuts.length; cut++) {
    const [z0, z1] = [cuts[cut - 1], cuts[cut]];
    const strip: Rect[] = [];
    let x0 = area.x0;
    for (const block of westFirst) {
      if (block.z0 >= z1 || block.z1 <= z0) continue;
      if (block.x0 > x0) {
        const rect =
          above.find((other) => other.x0 === x0 && other.x1 === block.x0) ??
          open[open.push({ x0, z0, x1: block.x0, z1 }) - 1];
        rect.z1 = z1;
        strip.push(rect);
      }
      x0 = Math.max(x0, block.x1);
    }
    above = strip;
  }
  return open;
}
