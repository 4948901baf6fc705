import type { HeightMap } from '../height-map.ts';
import type { Reporter } from '../reporter.ts';
import { RegionFinder } from './regions.ts';

/** `auto` finds the sea and lakes. A height in metres floods what is at or below it, in place of finding the sea. */
export type WaterLevel = number | 'auto' | 'none';

/** Smaller level patches turn up by chance in heights rounded to the metre. */
const MIN_CELLS = 16;
const MIN_SQUARE_METRES = 40_000;
/** Land that never gets this high is a low file, not a coast. */
const MIN_COAST_METRES = 5;
/** Polders and Death Valley are below sea level too, but not by this much. */
const SEA_FLOOR_METRES = -100;

function isLargeEnough({ cell }: HeightMap, cells: number): boolean {
  return cells >= MIN_CELLS && cells * cell[0] * cell[1] >= MIN_SQUARE_METRES;
}

/** The sea reaches the map's edge, and is either levelled at 0, as most surveys leave it, or has a deep floor. */
function markSea(map: HeightMap, water: Uint8Array, reporter: Reporter): void {
  const { values } = map;
  if (!map.isOnEarth || map.min > 0 || map.max < MIN_COAST_METRES) return;
  const finder = new RegionFinder(map);
  let leftDry = false;
  for (let start = 0; start < values.length; start++) {
    if (values[start] > 0 || !finder.grow(start, Number.NEGATIVE_INFINITY, 0)) continue;
    if (!finder.touchesEdge || !isLargeEnough(map, finder.size)) continue;
    const { region } = finder;
    const atZero = region.reduce((count, cell) => count + (values[cell] === 0 ? 1 : 0), 0);
    if (2 * atZero < region.length && !region.some((cell) => values[cell] < SEA_FLOOR_METRES)) {
      leftDry = true;
      continue;
    }
    for (const cell of region) {
      water[cell] = 1;
      values[cell] = 0;
    }
  }
  if (leftDry)
    reporter.note('some ground below sea level is left dry. To flood it, give "waterLevel: 0" in a scenario.');
}

/**
 * A lake is exactly level, with nearly all of its shore above it. Rounded heights make level terraces too, but those have
 * lower ground on one side, or banks that all rise by the same one step.
 */
function isLake(map: HeightMap, { size, banks, outlets, totalRise, leastRise }: RegionFinder): boolean {
  // On made-up land, a large level area is a plain.
  const mostCells = map.values.length * (map.isOnEarth ? 0.9 : 0.25);
  return isLargeEnough(map, size) && size <= mostCells && banks >= 9 * outlets && totalRise > 1.3 * leastRise * banks;
}

function markLakes(map: HeightMap, water: Uint8Array, reporter: Reporter): void {
  const { columns, rows, values } = map;
  const finder = new RegionFinder(map);
  for (let row = 1; row < rows - 1; row++) {
    for (let cell = row * columns + 1; cell < (row + 1) * columns - 1; cell++) {
      const level = values[cell];
      if (values[cell - 1] !== level || values[cell + 1] !== level || water[cell]) continue;
      if (values[cell - columns] !== level || values[cell + columns] !== level) continue;
      if (finder.grow(cell, level, level) && isLake(map, finder)) for (const wet of finder.region) water[wet] = 1;
    }
    reporter.progress('finding water', (row + 2) * columns, values.length);
  }
}

/** Gives 1 for each cell of water, and raises flooded ground to the surface. The map must have no voids. */
export function findWater(map: HeightMap, level: WaterLevel, reporter: Reporter): Uint8Array {
  const { values } = map;
  const water = new Uint8Array(values.length);
  if (level === 'none') return water;
  if (level === 'auto') markSea(map, water, reporter);
  else {
    const surface = Math.fround(level);
    for (let cell = 0; cell < values.length; cell++) {
      if (values[cell] > surface) continue;
      water[cell] = 1;
      values[cell] = surface;
    }
  }
  markLakes(map, water, reporter);
  return water;
}
