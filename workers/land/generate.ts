import {
  Cover,
  type Crew,
  FOOT,
  type Ground,
  type Group,
  type SharedWork,
  sampleBefore,
  sampleIndex,
  type World,
} from '../sim/index.ts';
import { HIGHEST, LAKE_LEVEL, LandFields, withScarps } from './fields.ts';

const CELL_FEET = 100;
/** The broad fields are worked out at every fourth sample and blended, which makes land several times faster. */
const COARSE = 4;
const STRIP_ROWS = 16 * COARSE;
/** Dry ground is kept this far round a scenario's own creatures, whose author cannot know where a seed puts lakes. */
const DRY_MARGIN = 150 * FOOT;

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

/** The broad fields, which are stored side by side. */
const enum Field {
  Height,
  Ruggedness,
  Moisture,
  Grassiness,
  Count,
}

/** Cubic B-spline weights for each place between two coarse samples. A linear blend would show as creases in the shading. */
const WEIGHTS = Array.from({ length: COARSE }, (_, place) => {
  const t = place / COARSE;
  const u = 1 - t;
  return Float64Array.of(u * u * u, 4 - t * t * (6 - 3 * t), 4 - u * u * (6 - 3 * u), t * t * t).map(
    (weight) => weight / 6,
  );
});

/** It starts one coarse sample west of the world, for the spline's sake. */
function coarseRow(fields: LandFields, row: number, columns: number): Float64Array {
  const values = new Float64Array(Field.Count * (Math.floor(columns / COARSE) + 4));
  for (let index = 0; index < values.length; index += Field.Count) {
    const [x, z] = [(index / Field.Count - 1) * COARSE * CELL_FEET, row * CELL_FEET];
    values[index + Field.Ruggedness] = fields.ruggedness(x, z);
    values[index + Field.Height] = fields.height(x, z, values[index + Field.Ruggedness]);
    values[index + Field.Moisture] = fields.moisture(x, z, values[index + Field.Height]);
    values[index + Field.Grassiness] = fields.grassiness(x, z);
  }
  return values;
}

function blendRows([a, b, c, d]: Float64Array[], weights: Float64Array, into: Float64Array): void {
  for (let index = 0; index < into.length; index++) {
    into[index] = a[index] * weights[0] + b[index] * weights[1] + c[index] * weights[2] + d[index] * weights[3];
  }
}

function blendAt(values: Float64Array, column: number, field: Field): number {
  const weights = WEIGHTS[column % COARSE];
  const first = Field.Count * Math.floor(column / COARSE) + field;
  let sum = 0;
  for (let tap = 0; tap < 4; tap++) sum += values[first + tap * Field.Count] * weights[tap];
  return sum;
}

function fillRow({ terrain }: World, fields: LandFields, row: number, broad: Float64Array): void {
  const { columns } = terrain.heightGrid;
  for (let column = 0; column < columns; column++) {
    const ruggedness = blendAt(broad, column, Field.Ruggedness);
    const grassiness = blendAt(broad, column, Field.Grassiness);
    const knoll = fields.wave(16, column * CELL_FEET, row * CELL_FEET, 1050);
    const patchiness = fields.wave(17, column * CELL_FEET, row * CELL_FEET, 620);
    const rolling =
      blendAt(broad, column, Field.Height) + (6 + 24 * ruggedness) * knoll + (1.5 + 7 * ruggedness) * patchiness;
    const height = withScarps(rolling, ruggedness, grassiness);
    const moisture = blendAt(broad, column, Field.Moisture) + 0.07 * patchiness - 0.04 * knoll;
    terrain.heights[row * columns + column] = Math.round((Math.max(LAKE_LEVEL, height) * FOOT) / terrain.heightScale);
    terrain.cover[row * columns + column] =
      height < LAKE_LEVEL ? Cover.Water : coverOf(moisture, grassiness + 0.14 * patchiness);
  }
}

/** A sample depends only on the seed and on where it is, so strips can be made in any order. */
function generateStrip(world: World, strip: number): void {
  const { columns, rows } = world.terrain.heightGrid;
  const fields = new LandFields(world.seedHash);
  const first = strip * STRIP_ROWS;
  let window = [-1, 0, 1].map((step) => coarseRow(fields, first + step * COARSE, columns));
  const broad = new Float64Array(window[0].length);
  for (let row = first; row < Math.min(rows, first + STRIP_ROWS); row++) {
    if (row % COARSE === 0) window = [...window.slice(-3), coarseRow(fields, row + 2 * COARSE, columns)];
    blendRows(window, WEIGHTS[row % COARSE], broad);
    fillRow(world, fields, row, broad);
  }
}

export const generateStrips: SharedWork = {
  name: 'generateStrips',
  isCompiled: false,
  count: (world) => Math.ceil(world.terrain.heightGrid.rows / STRIP_ROWS),
  run: generateStrip,
};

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
  crew.share(generateStrips);
  for (const group of groups) keepDry(world, group);
}
