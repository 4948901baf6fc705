import { FOOT } from '../sim/math/units.ts';
import type { Crew } from '../sim/phases/crew.ts';
import type { Group } from '../sim/populate.ts';
import { Cover, sampleBefore, sampleIndex, type TerrainPlan } from '../sim/terrain/terrain.ts';
import type { World } from '../sim/world/world.ts';
import { HIGHEST, LAKE_LEVEL, LandFields } from './fields.ts';

const CELL_FEET = 100;
/** The broad fields are worked out at every fourth sample and blended, which makes land several times faster. */
const COARSE = 4;
const STRIP_ROWS = 16 * COARSE;
/** Dry ground is kept this far round a scenario's own creatures, whose author cannot know where a seed puts lakes. */
const DRY_MARGIN = 150 * FOOT;

type Ground = Omit<TerrainPlan, 'patches'>;

export function planFlatLand(width: number, depth: number): Ground {
  const grid = { columns: 1, rows: 1, cellX: width, cellZ: depth };
  return { width, depth, heightGrid: grid, coverGrid: grid, heightOffset: 0, heightScale: 1 };
}

export function planGeneratedLand(width: number, depth: number): Ground {
  const cell = CELL_FEET * FOOT;
  const grid = { columns: Math.ceil(width / cell), rows: Math.ceil(depth / cell), cellX: cell, cellZ: cell };
  return {
    width,
    depth,
    heightGrid: grid,
    coverGrid: grid,
    heightOffset: 0,
    heightScale: Math.ceil((HIGHEST * FOOT) / 0xffff),
  };
}

function coverOf(moisture: number, grassiness: number): Cover {
  if (moisture > 0.68) return Cover.Jungle;
  if (moisture > 0.36) return Cover.Woods;
  return grassiness + 0.7 * moisture > 0.42 ? Cover.TallGrass : Cover.Open;
}

const FIELDS = 4;

/** Height, ruggedness, moisture and grassiness along one coarse row. */
function coarseRow(fields: LandFields, row: number, columns: number): Float64Array {
  const values = new Float64Array(FIELDS * (Math.floor(columns / COARSE) + 2));
  for (let index = 0; index < values.length; index += FIELDS) {
    const [x, z] = [(index / FIELDS) * COARSE * CELL_FEET, row * CELL_FEET];
    values[index + 1] = fields.ruggedness(x, z);
    values[index] = fields.height(x, z, values[index + 1]);
    values[index + 2] = fields.moisture(x, z, values[index]);
    values[index + 3] = 0.6 * fields.wave(14, x, z, 7000) + 0.4 * fields.wave(15, x, z, 2100);
  }
  return values;
}

/** A sample depends only on the seed and on where it is, so strips can be made in any order. */
export function generateStrip(world: World, strip: number): void {
  const { heights, cover, heightGrid, heightScale } = world.terrain;
  const { columns, rows } = heightGrid;
  const fields = new LandFields(world.seedHash);
  let south = coarseRow(fields, strip * STRIP_ROWS, columns);
  let north = south;
  const blended = new Float64Array(south.length);
  for (let row = strip * STRIP_ROWS; row < Math.min(rows, (strip + 1) * STRIP_ROWS); row++) {
    if (row % COARSE === 0) [north, south] = [south, coarseRow(fields, row + COARSE, columns)];
    for (let index = 0; index < blended.length; index++) {
      blended[index] = north[index] + ((south[index] - north[index]) * (row % COARSE)) / COARSE;
    }
    for (let column = 0; column < columns; column++) {
      const west = FIELDS * Math.floor(column / COARSE);
      const east = (column % COARSE) / COARSE;
      const broad = blended[west] + (blended[west + FIELDS] - blended[west]) * east;
      const ruggedness = blended[west + 1] + (blended[west + FIELDS + 1] - blended[west + 1]) * east;
      const moisture = blended[west + 2] + (blended[west + FIELDS + 2] - blended[west + 2]) * east;
      const grassiness = blended[west + 3] + (blended[west + FIELDS + 3] - blended[west + 3]) * east;
      const knoll = fields.wave(16, column * CELL_FEET, row * CELL_FEET, 1050);
      const patchiness = fields.wave(17, column * CELL_FEET, row * CELL_FEET, 620);
      const height = broad + (6 + 34 * ruggedness) * knoll + (1.5 + 10 * ruggedness) * patchiness;
      heights[row * columns + column] = Math.round((Math.max(LAKE_LEVEL, height) * FOOT) / heightScale);
      cover[row * columns + column] =
        height < LAKE_LEVEL
          ? Cover.Water
          : coverOf(moisture + 0.07 * patchiness - 0.04 * knoll, grassiness + 0.14 * patchiness);
    }
  }
}

function keepDry({ terrain }: World, { x, z, spread }: Group): void {
  const { cover, coverGrid: grid } = terrain;
  const reach = Math.ceil(((spread ?? 0) + DRY_MARGIN) / grid.cellX);
  for (let south = -reach; south <= reach + 1; south++) {
    for (let east = -reach; east <= reach + 1; east++) {
      const sample = sampleIndex(grid, sampleBefore(x, grid.cellX) + east, sampleBefore(z, grid.cellZ) + south);
      const isInside = east * (east - 1) + south * (south - 1) <= reach * (reach + 1);
      if (isInside && cover[sample] === Cover.Water) cover[sample] = Cover.Open;
    }
  }
}

export function generateLand(world: World, crew: Crew, groups: Group[]): void {
  crew.share(generateStrip, Math.ceil(world.terrain.heightGrid.rows / STRIP_ROWS));
  for (const group of groups) keepDry(world, group);
}
