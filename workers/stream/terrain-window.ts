import type { Rect } from '../../proto/messages.ts';
import { encodeTerrain, type SampleGrid, type ShelterSite, type TerrainWindow } from '../../proto/terrain.ts';
import {
  COVER_NAMES,
  FOOT,
  type Grid,
  groundAt,
  sampleBefore,
  sampleIndex,
  type Terrain,
  WHOLE,
  type World,
} from '../sim/index.ts';
import { isInside, sizeOf } from './area.ts';
import { type Fog, pointSightOf } from './fog.ts';
import { NO_OBSTACLES, obstaclesIn } from './obstacles.ts';

const SHELTER_HEIGHT = 6 * FOOT;

export interface TerrainRequest {
  /** Inside the world. */
  rect: Rect;
  /** The most samples along a side, not counting the few round the edge. */
  samples: number;
  obstacles: boolean;
  json: boolean;
  fog: Fog;
}

/** Samples are picked at multiples of the stride, so that neighbouring windows agree where they overlap. */
function cutGrid(grid: Grid, { rect, samples }: TerrainRequest, read: (index: number) => number): SampleGrid<number[]> {
  const [x0, z0, x1, z1] = rect.map((edge) => edge * FOOT);
  let stride = 1;
  while (Math.max((x1 - x0) / grid.cellX, (z1 - z0) / grid.cellZ) > samples * stride) stride *= 2;
  // The samples that enclose the rect, and one more on each side for slopes.
  const west = Math.floor(sampleBefore(x0, grid.cellX) / stride) - 1;
  const north = Math.floor(sampleBefore(z0, grid.cellZ) / stride) - 1;
  const columns = Math.floor(sampleBefore(x1, grid.cellX) / stride) + 3 - west;
  const rows = Math.floor(sampleBefore(z1, grid.cellZ) / stride) + 3 - north;
  const values: number[] = [];
  for (let row = north; row < north + rows; row++) {
    for (let column = west; column < west + columns; column++) {
      values.push(read(sampleIndex(grid, column * stride, row * stride)));
    }
  }
  return {
    origin: [((west * stride + 0.5) * grid.cellX) / FOOT, ((north * stride + 0.5) * grid.cellZ) / FOOT],
    cell: [(stride * grid.cellX) / FOOT, (stride * grid.cellZ) / FOOT],
    stride,
    columns,
    rows,
    values,
  };
}

const extremes = new WeakMap<Terrain, [number, number]>();

/** The lowest and highest sample. The land never changes, so each thread looks once. */
function extremesOf(terrain: Terrain): [number, number] {
  const known = extremes.get(terrain);
  if (known) return known;
  const { heights } = terrain;
  let lowest = heights[0];
  let highest = heights[0];
  for (let index = 1; index < heights.length; index++) {
    if (heights[index] < lowest) lowest = heights[index];
    if (heights[index] > highest) highest = heights[index];
  }
  extremes.set(terrain, [lowest, highest]);
  return [lowest, highest];
}

/** A shelter tells where people are, so fog hides it. */
function sheltersIn(world: World, { rect, fog }: TerrainRequest): ShelterSite[] {
  const { shelters, totals } = world;
  const isSeen = fog === null ? () => true : pointSightOf(world, fog);
  const sites: ShelterSite[] = [];
  for (let entry = 0; entry < totals.shelters[0]; entry++) {
    const [x, z] = [shelters.x[entry] / FOOT, shelters.z[entry] / FOOT];
    const top = groundAt(world.terrain, shelters.x[entry], shelters.z[entry]) + SHELTER_HEIGHT;
    if (isInside(rect, x, z) && isSeen(shelters.x[entry], top, shelters.z[entry])) sites.push({ x, z });
  }
  return sites;
}

export function encodeTerrainWindow(world: World, request: TerrainRequest): Uint8Array {
  const { terrain } = world;
  const toFeet = (sample: number) => (terrain.heightOffset + sample * terrain.heightScale) / FOOT;
  const [minHeight, maxHeight] = extremesOf(terrain).map(toFeet);
  const window: TerrainWindow = {
    rect: request.rect,
    size: sizeOf(world),
    minHeight,
    maxHeight,
    cliffGrade: world.settings.maxGrade / WHOLE,
    stepHeight: world.settings.stepHeight / FOOT,
    heights: cutGrid(terrain.heightGrid, request, (index) => toFeet(terrain.heights[index])),
    cover: cutGrid(terrain.coverGrid, request, (index) => terrain.cover[index]),
    coverNames: [...COVER_NAMES],
    patches: terrain.patches.map(({ cover, x0, z0, x1, z1 }) => ({
      cover,
      rect: [x0 / FOOT, z0 / FOOT, x1 / FOOT, z1 / FOOT],
    })),
    shelters: sheltersIn(world, request),
    ...(request.obstacles ? obstaclesIn(terrain, request.rect) : NO_OBSTACLES),
  };
  return request.json ? new TextEncoder().encode(JSON.stringify(window)) : encodeTerrain(window);
}
