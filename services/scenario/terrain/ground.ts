import { planFlatLand, planGeneratedLand } from '../../../workers/land/generate.ts';
import type { Blueprint } from '../../../workers/pool/create.ts';
import { Cover, clamp, FOOT, type Grid, type Ground, MAP_SQUARE } from '../../../workers/sim/index.ts';
import type { Place } from '../input/source.ts';
import { within } from '../quantities.ts';
import { type HeightFile, HIGHEST, LOWEST, type Scale } from './height-map.ts';
import { gridOver, paintCover } from './land/cover-grid.ts';
import { readCoverImage } from './land/cover-image.ts';
import { buildRelief, heightGridOf, type Land, type Relief } from './land/relief.ts';
import { vegetationOf } from './land/vegetation.ts';
import type { WaterLevel } from './land/water.ts';
import { CELL_FORM, metresOf, parseCell, parseRange, RANGE_FORM } from './lengths.ts';
import { reportOnStderr } from './reporter.ts';
import type { ImportedTerrain, TerrainEntry } from './schema.ts';

const FINEST_COVER = 25 * FOOT;
const COARSEST_COVER = 100 * FOOT;

function readScale({ cell, range, encoding, heightUnit, columns }: ImportedTerrain, place: Place): Scale {
  const scale: Scale = { encoding, heightUnit, columns };
  if (cell !== undefined) scale.cell = parseCell(cell) ?? place.at('cell').fail(`expected ${CELL_FORM}.`);
  if (range !== undefined) scale.range = parseRange(range) ?? place.at('range').fail(`expected ${RANGE_FORM}.`);
  return scale;
}

/** A cover image shows the water itself, so none is looked for unless the scenario asks. */
function readWaterLevel({ waterLevel, cover = 'auto' }: ImportedTerrain, place: Place): WaterLevel {
  if (waterLevel === undefined) return cover === 'auto' || cover === 'open' ? 'auto' : 'none';
  if (waterLevel === 'auto' || waterLevel === 'none') return waterLevel;
  return within(place.at('waterLevel'), metresOf(waterLevel), LOWEST, HIGHEST, 'm');
}

function checkSquares(squares: readonly number[] | undefined, { columns, rows, cellX, cellZ }: Grid, place: Place) {
  const [east, south] = [columns * cellX, rows * cellZ].map((side) => Math.ceil(side / MAP_SQUARE));
  if (!squares || (squares[0] === east && squares[1] === south)) return;
  const conflict = `the height file makes a world of ${east} by ${south} squares, not ${squares.join(' by ')}`;
  place.fail(`${conflict}. Leave out "squares" and --squares.`);
}

async function planCover(cover: string, relief: Relief, latitude: number | undefined, place: Place) {
  const { ground } = relief;
  if (cover !== 'auto' && cover !== 'open')
    return place.withContext(() => readCoverImage(place.resolvePath(cover), ground));
  const cell = clamp(Math.min(ground.heightGrid.cellX, ground.heightGrid.cellZ), FINEST_COVER, COARSEST_COVER);
  const grid = gridOver(ground, cell, cell);
  return { grid, coverAt: cover === 'open' ? () => Cover.Open : vegetationOf(relief, grid, latitude) };
}

async function importLand(entry: ImportedTerrain, squares: readonly number[] | undefined, root: Place): Promise<Land> {
  const place = root.at('terrain');
  const path = place.resolvePath(entry.file);
  const reporter = reportOnStderr(path);
  const file: HeightFile = { path, scale: readScale(entry, place), givenBy: 'keys', reporter };
  const waterLevel = readWaterLevel(entry, place);
  // Loaded here, so that a scenario with no height file does not wait for proj4.
  const { readHeights } = await import('./read-heights.ts');
  const map = await place.withContext(() => readHeights(file));
  checkSquares(squares, await place.withContext(() => heightGridOf(file, map)), root.at('squares'));
  if (typeof waterLevel === 'number' && waterLevel >= map.max) {
    place.at('waterLevel').fail(`it floods all the land, whose top is at ${Number(map.max.toFixed(1))} m. Lower it.`);
  }
  const relief = buildRelief(file, map, waterLevel);
  const { grid, coverAt } = await planCover(entry.cover ?? 'auto', relief, map.latitude, place.at('cover'));
  return paintCover(relief, grid, coverAt, (done, total) => reporter.progress('laying cover', done, total));
}

/** `place` is the scenario's root. `squares` is undefined unless the scenario or a flag gives it. */
export async function readGround(
  terrain: TerrainEntry = 'generated',
  squares: readonly number[] | undefined,
  place: Place,
): Promise<{ ground: Ground; land: Blueprint['land'] }> {
  if (typeof terrain !== 'string') return importLand(terrain, squares, place);
  const [width, depth] = (squares ?? [1, 1]).map((count) => count * MAP_SQUARE);
  if (terrain === 'flat') return { ground: planFlatLand(width, depth), land: 'flat' };
  return { ground: planGeneratedLand(width, depth), land: 'generated' };
}
