/** Derives vegetation from the shape of the land. Only arithmetic and square roots, so every Node version agrees. */

import { LandFields } from '../../../../workers/land/fields.ts';
import {
  bare,
  Cover,
  clamp,
  FOOT,
  type Grid,
  groundAt,
  openTerrain,
  type Terrain,
} from '../../../../workers/sim/index.ts';
import { sampleBilinear } from './bilinear.ts';
import { type Relief, UNITS_PER_METRE } from './relief.ts';

/** A file always grows the same cover, whatever the world's seed. */
const NOISE_SEED = 1;
/** The land is scored at every third cell of cover, and interpolated between. */
const COARSE = 3;
const CONCAVITY_RADIUS = 900 * FOOT;
/** For a file that does not say where it is. */
const DEFAULT_LATITUDE = 44;
const TROPICS = 30;

/** In metres: about 3,900 in the tropics, 2,300 in the Alps, and at the shore by the Arctic Circle. */
function treeLineAt(latitude: number): number {
  return 3900 - 100 * Math.max(0, latitude - TROPICS);
}

/** How far the ground lies below the ground `reach` away, as a grade, squashed into -1 to 1. */
function concavityAt(terrain: Terrain, x: number, z: number, height: number, reach: number): number {
  const across = groundAt(terrain, x - reach, z) + groundAt(terrain, x + reach, z);
  const along = groundAt(terrain, x, z - reach) + groundAt(terrain, x, z + reach);
  const grade = ((across + along) / 4 - height) / reach;
  return grade / (Math.abs(grade) + 0.03);
}

function scoreLand(terrain: Terrain, grid: Grid, fields: LandFields, latitude: number) {
  const woodScore = new Float32Array(grid.columns * grid.rows);
  const grassScore = new Float32Array(woodScore.length);
  const treeLine = treeLineAt(Math.abs(latitude));
  const run = grid.cellX / 2;
  const reach = Math.max(CONCAVITY_RADIUS, terrain.heightGrid.cellX, terrain.heightGrid.cellZ);
  for (let cell = 0; cell < woodScore.length; cell++) {
    const x = (cell % grid.columns) * grid.cellX;
    const z = Math.floor(cell / grid.columns) * grid.cellZ;
    const height = groundAt(terrain, x, z);
    const east = (groundAt(terrain, x + run, z) - groundAt(terrain, x - run, z)) / (2 * run);
    const south = (groundAt(terrain, x, z + run) - groundAt(terrain, x, z - run)) / (2 * run);
    const slope = Math.sqrt(east * east + south * south);
    const hollow = concavityAt(terrain, x, z, height, reach);
    // Slopes that face the pole keep their moisture.
    const shade = clamp((latitude < 0 ? -south : south) * 4, -1, 1);
    const rockiness = clamp((slope - 0.6) * 3, 0, 2);
    const aboveTrees = height / UNITS_PER_METRE - treeLine;
    const damp = 0.26 * fields.wave(0, x, z, 24_000 * FOOT) + 0.2 * fields.wave(1, x, z, 4500 * FOOT) + 0.38 * hollow;
    woodScore[cell] = damp + Math.min(slope, 0.25) + 0.14 * shade - rockiness - clamp(aboveTrees / 400 + 1, 0, 2);
    const lushness = 0.5 * fields.wave(2, x, z, 3000 * FOOT) + 0.8 * damp - 0.6 * slope;
    grassScore[cell] = lushness - rockiness - clamp(aboveTrees / 400, 0, 2);
  }
  return { woodScore, grassScore };
}

/** Woods in hollows and on shaded slopes, tall grass on damp flats, and nothing on crags or above the tree line. */
export function vegetationOf(relief: Relief, coverGrid: Grid, latitude?: number): (x: number, z: number) => Cover {
  const fields = new LandFields(NOISE_SEED);
  const [columns, rows] = [coverGrid.columns, coverGrid.rows].map((cells) => Math.ceil(cells / COARSE) + 1);
  const grid = { columns, rows, cellX: COARSE * coverGrid.cellX, cellZ: COARSE * coverGrid.cellZ };
  const terrain = openTerrain(bare(relief.ground), relief.land);
  const { woodScore, grassScore } = scoreLand(terrain, grid, fields, latitude ?? DEFAULT_LATITUDE);
  const jungleFrom = Math.abs(latitude ?? DEFAULT_LATITUDE) < TROPICS ? 0.45 : 0.74;
  return (x, z) => {
    const patchiness = fields.wave(3, x, z, 620 * FOOT);
    const wood = sampleBilinear(woodScore, columns, rows, x / grid.cellX, z / grid.cellZ) + 0.07 * patchiness;
    if (wood > 0.3) return wood > jungleFrom ? Cover.Jungle : Cover.Woods;
    const grass = sampleBilinear(grassScore, columns, rows, x / grid.cellX, z / grid.cellZ) + 0.1 * patchiness;
    return grass > 0.17 ? Cover.TallGrass : Cover.Open;
  };
}
