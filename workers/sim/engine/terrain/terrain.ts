import { COVER_NAMES, type Cover } from './cover-kinds.ts';
import type { Rect } from './rect.ts';
import type { WallEdits } from './wall-edits.ts';
import { type Wall, WallIndex } from './walls.ts';

/** Samples stand at the centres of cells, and the outermost ones reach to the world's edge. */
export interface Grid {
  columns: number;
  rows: number;
  cellX: number;
  cellZ: number;
}

export interface Point {
  x: number;
  z: number;
}

export interface CoverPatch extends Rect {
  cover: Cover;
}

/** The size and scale of the land's grids. Lengths are in 1/256 ft. */
export interface Ground {
  width: number;
  depth: number;
  heightGrid: Grid;
  /** A sample's height is `heightOffset + sample * heightScale`. */
  heightOffset: number;
  heightScale: number;
  coverGrid: Grid;
}

export interface TerrainPlan extends Ground {
  walls: Wall[];
  props: PropPlan;
  /** Exact rectangles of cover over the grid's. A later one wins. */
  patches: CoverPatch[];
}

export interface TerrainMemory {
  heights: Uint16Array;
  cover: Uint8Array;
}

/** The land. Only its walls change once the world has been made. */
export interface Terrain extends Omit<TerrainPlan, 'walls'> {
  readonly walls: WallIndex;
  readonly heights: Uint16Array;
  readonly cover: Uint8Array;
}

export function allocateTerrain(plan: Ground): TerrainMemory {
  return {
    heights: new Uint16Array(new SharedArrayBuffer(plan.heightGrid.columns * plan.heightGrid.rows * 2)),
    cover: new Uint8Array(new SharedArrayBuffer(plan.coverGrid.columns * plan.coverGrid.rows)),
  };
}

/** Land with nothing on it. */
export function bare(ground: Ground): TerrainPlan {
  return { ...ground, patches: [], walls: [], props: { seed: 0, rocks: 0, trees: COVER_NAMES.map(() => 0) } };
}

/** Copied field by field, so that every terrain has the same shape to V8, wherever its plan came from. */
function copyGrid({ columns, rows, cellX, cellZ }: Grid): Grid {
  return { columns: columns | 0, rows: rows | 0, cellX: cellX | 0, cellZ: cellZ | 0 };
}

export function openTerrain(plan: TerrainPlan, memory: TerrainMemory, edits?: WallEdits): Terrain {
  return {
    width: plan.width | 0,
    depth: plan.depth | 0,
    heightGrid: copyGrid(plan.heightGrid),
    heightOffset: plan.heightOffset,
    heightScale: plan.heightScale,
    coverGrid: copyGrid(plan.coverGrid),
    patches: plan.patches,
    walls: new WallIndex(plan.walls, plan.width, plan.depth, edits),
    props: {
      seed: plan.props.seed | 0,
      rocks: plan.props.rocks | 0,
      trees: plan.props.trees.map((chance) => chance | 0),
    },
    heights: memory.heights,
    cover: memory.cover,
  };
}

/** Which sample lies at or before `position` along one axis: -1 before the first. */
export function sampleBefore(position: number, cell: number): number {
  return Math.floor(position / cell - 0.5) | 0;
}

/** Where a sample is stored. Past the grid's edge, the nearest one stands in. */
export function sampleIndex(grid: Grid, column: number, row: number): number {
  return Math.max(0, Math.min(row, grid.rows - 1)) * grid.columns + Math.max(0, Math.min(column, grid.columns - 1));
}

/** Chances that a plot has one, in thousandths. */
export interface PropPlan {
  seed: number;
  rocks: number;
  /** By cover. */
  trees: number[];
}
