import {
  allocateTerrain,
  FOOT,
  type Grid,
  type Ground,
  MAP_SQUARE,
  type TerrainMemory,
} from '../../../../workers/sim/index.ts';
import { MAX_SQUARES } from '../../limits.ts';
import { FEET_PER_METRE } from '../../quantities.ts';
import { describeCell, type HeightFile, type HeightMap, optionName, refuse } from '../height-map.ts';
import { fillVoids } from './fill-voids.ts';
import { findWater, type WaterLevel } from './water.ts';

export const UNITS_PER_METRE = FEET_PER_METRE * FOOT;
const MIN_CELL = FOOT / 4;

export interface Land {
  ground: Ground;
  land: TerrainMemory;
}

/** Land with its heights, and one cell of open cover. */
export interface Relief extends Land {
  /** 1 for each cell of the height grid that is under water. */
  water: Uint8Array;
}

/** Refuses a map that no world can hold. */
export function heightGridOf(file: HeightFile, { columns, rows, cell }: HeightMap): Grid {
  const [cellX, cellZ] = cell.map((metres) => Math.round(metres * UNITS_PER_METRE));
  if (Math.min(cellX, cellZ) < MIN_CELL) {
    refuse(
      file,
      `its cells of ${describeCell(cell)} are under 3 inches. Resample it, or give ${optionName(file, 'cell')}.`,
    );
  }
  const squares = [columns * cellX, rows * cellZ].map((side) => Math.ceil(side / MAP_SQUARE));
  if (Math.max(...squares) > MAX_SQUARES) {
    const limit = `the limit is ${MAX_SQUARES} a side, or ${5 * MAX_SQUARES} miles`;
    const fix = `Crop it, or shrink it with ${optionName(file, 'cell')}.`;
    refuse(file, `is too large for a world: it covers ${squares.join(' by ')} map squares, and ${limit}. ${fix}`);
  }
  return { columns, rows, cellX, cellZ };
}

/** Fills the map's voids and levels its water, in place, and stores its heights in 16 bits. */
export function buildRelief(file: HeightFile, map: HeightMap, waterLevel: WaterLevel = 'auto'): Relief {
  const { values, voids } = map;
  const { reporter } = file;
  const heightGrid = heightGridOf(file, map);
  if (voids > 0) {
    fillVoids(map, (share) => reporter.progress('filling voids', share * values.length, values.length));
    reporter.note(`filled ${describeVoids(map)} from the ground round them.`);
  }
  const water = findWater(map, waterLevel, reporter);

  const [width, depth] = [heightGrid.columns * heightGrid.cellX, heightGrid.rows * heightGrid.cellZ];
  const heightOffset = Math.floor(map.min * UNITS_PER_METRE);
  const heightScale = Math.max(1, Math.ceil((map.max * UNITS_PER_METRE - heightOffset) / 0xffff));
  const coverGrid = { columns: 1, rows: 1, cellX: width, cellZ: depth };
  const ground = { width, depth, heightGrid, heightOffset, heightScale, coverGrid };
  const land = allocateTerrain(ground);
  const heights = land.heights;
  for (let cell = 0; cell < values.length; cell++) {
    const steps = Math.round((values[cell] * UNITS_PER_METRE - heightOffset) / heightScale);
    heights[cell] = Math.max(0, Math.min(steps, 0xffff));
  }
  return { ground, land, water };
}

export function describeVoids({ voids, values }: HeightMap): string {
  return `${voids} ${voids === 1 ? 'void' : 'voids'} (${Number(((100 * voids) / values.length).toPrecision(2))}% of the cells)`;
}
