import { encodeOverview } from '../../proto/encoder.ts';
import type { Overview, Rect } from '../../proto/messages.ts';
import { acrossShards } from '../queries/across-shards.ts';
import { FOOT, Kind, traitsOfSpecies, type World } from '../sim/index.ts';
import { cutToWorld, rowsInside } from './area.ts';

export const OVERVIEW_CELLS = 256;
const SMALLEST_CELL_FEET = 16;

export type DensityGrid = Pick<Overview, 'origin' | 'cellSize' | 'columns' | 'rows'>;

const enum Count {
  Grazers,
  Predators,
  People,
  PerCell,
}

/** Cells are a power of two and aligned to the world, so that the picture holds still while a viewer pans. */
export function gridOver([x0, z0, x1, z1]: Rect): DensityGrid {
  for (let cellSize = SMALLEST_CELL_FEET; ; cellSize *= 2) {
    const [west, north, east, south] = [x0, z0, x1, z1].map((edge) => Math.floor(edge / cellSize));
    const columns = east - west + 1;
    const rows = south - north + 1;
    if (Math.max(columns, rows) <= OVERVIEW_CELLS) {
      return { origin: [west * cellSize, north * cellSize], cellSize, columns, rows };
    }
  }
}

/** Pairs of a place in the grid's counts and what is there, since most of a shard's grid is empty. */
export function countLivingInGrid(
  world: World,
  { origin: [west, north], cellSize, columns, rows }: DensityGrid,
): Int32Array {
  const { x, z, species } = world.creatures;
  const counts = new Uint32Array(columns * rows * Count.PerCell);
  const area = cutToWorld(world, [
    west,
    north,
    west + columns * cellSize - 1 / FOOT,
    north + rows * cellSize - 1 / FOOT,
  ]);
  const living = area ? rowsInside(world, area, Kind.Living) : [];
  for (let index = 0; index < living.length; index++) {
    const me = living[index];
    const cell = Math.floor((z[me] / FOOT - north) / cellSize) * columns + Math.floor((x[me] / FOOT - west) / cellSize);
    const { isPerson, eats } = traitsOfSpecies(world, species[me]);
    const count = isPerson ? Count.People : eats === 'meat' ? Count.Predators : Count.Grazers;
    counts[cell * Count.PerCell + count]++;
  }
  const pairs: number[] = [];
  for (let place = 0; place < counts.length; place++) if (counts[place] > 0) pairs.push(place, counts[place]);
  return Int32Array.from(pairs);
}

export function encodeDensity(world: World, { grid, json }: { grid: DensityGrid; json: boolean }): Uint8Array {
  const counts = new Uint32Array(grid.columns * grid.rows * Count.PerCell);
  for (const pairs of acrossShards(world, countLivingInGrid, grid))
    for (let pair = 0; pair < pairs.length; pair += 2) counts[pairs[pair]] += pairs[pair + 1];
  const overview: Overview = {
    type: 'overview',
    tick: world.tick,
    ...grid,
    cells: [],
    grazers: [],
    predators: [],
    people: [],
  };
  for (let first = 0; first < counts.length; first += Count.PerCell) {
    if (counts[first + Count.Grazers] + counts[first + Count.Predators] + counts[first + Count.People] === 0) continue;
    overview.cells.push(first / Count.PerCell);
    overview.grazers.push(counts[first + Count.Grazers]);
    overview.predators.push(counts[first + Count.Predators]);
    overview.people.push(counts[first + Count.People]);
  }
  return json ? new TextEncoder().encode(JSON.stringify(overview)) : encodeOverview(overview);
}
