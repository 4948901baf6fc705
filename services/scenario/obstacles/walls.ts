import { propSeedOf } from '../../../workers/pool/create.ts';
import {
  bucketsUnder,
  COVERS,
  FOOT,
  type PropPlan,
  type Settings,
  shareFrom,
  type Wall,
} from '../../../workers/sim/index.ts';
import type { Place } from '../input/source.ts';
import { type Extent, type Quantity, readLength, readPoint, readRect } from '../quantities.ts';
import type { Scenario } from '../schema.ts';
import { blocksOf, type GridMap, readGridMap } from './grid-map.ts';

const DEFAULT_HEIGHT = 12;
const DEFAULT_CELL = 4;
const MAX_WALLS = 500_000;
/** Of the wall index's 32-ft buckets: about 150 square miles of solid wall. */
const MAX_BUCKETS = 4_000_000;

type WallEntry = NonNullable<Scenario['walls']>[number];

export function wallsOfMap(map: GridMap, x: number, z: number, cell: number, height: number): Wall[] {
  return blocksOf(map).map(({ x0, z0, x1, z1 }) => ({
    x0: x + x0 * cell,
    z0: z + z0 * cell,
    x1: x + x1 * cell,
    z1: z + z1 * cell,
    height,
  }));
}

export function readWallHeight(place: Place, height: Quantity = DEFAULT_HEIGHT): number {
  return readLength(place.at('height'), height, 0.1, 1000);
}

async function readWall(entry: WallEntry, place: Place, extent: Extent): Promise<Wall[]> {
  const height = readWallHeight(place, entry.height);
  if (entry.rect) {
    const stray = (['map', 'at', 'cell'] as const).find((key) => entry[key] !== undefined);
    if (stray) place.at(stray).fail(`a wall with "rect" takes no "${stray}". Remove one of them.`);
    return [{ ...readRect(place.at('rect'), entry.rect, extent), height }];
  }
  if (entry.map === undefined)
    return place.fail('a wall needs "rect: [x0, z0, x1, z1]", or "map" and the path of a Moving AI map.');
  const file = place.resolvePath(entry.map);
  const map = await place.at('map').withContext(() => readGridMap(file));
  const [x, z] = readPoint(place.at('at'), entry.at ?? [0, 0], extent);
  const cell = readLength(place.at('cell'), entry.cell ?? DEFAULT_CELL, 0.25, 5280);
  const [east, south] = [x + map.width * cell, z + map.height * cell];
  if (east > extent.width || south > extent.depth) {
    place.fail(
      `the map reaches to [${east / FOOT}, ${south / FOOT}] ft, outside the world. Move it, or give a smaller "cell".`,
    );
  }
  return wallsOfMap(map, x, z, cell, height);
}

export async function readWalls(entries: WallEntry[] = [], place: Place, extent: Extent): Promise<Wall[]> {
  const parts: Wall[][] = [];
  let [count, buckets] = [0, 0];
  for (const [index, entry] of entries.entries()) {
    const walls = await readWall(entry, place.at(index), extent);
    count += walls.length;
    buckets += walls.reduce((sum, wall) => sum + bucketsUnder(wall), 0);
    if (count > MAX_WALLS)
      place.at(index).fail(`that makes ${count} pieces of wall, and the most is ${MAX_WALLS}. Use a smaller map.`);
    if (buckets > MAX_BUCKETS)
      place.at(index).fail('the walls cover too much ground. Wall a large area round, and leave its inside open.');
    parts.push(walls);
  }
  return parts.flat();
}

/** Flat land is empty, but for the trees of any woods that the scenario puts on it. */
export function planProps(seed: number, settings: Settings, isFlat: boolean): PropPlan {
  const trees = COVERS.map((cover) => (isFlat && cover.trees === 'loneTrees' ? 0 : shareFrom(settings, cover.trees)));
  return { seed: propSeedOf(seed), rocks: isFlat ? 0 : settings.rocks, trees };
}
