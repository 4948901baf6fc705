import { below, mix } from '../math/random.ts';
import { FOOT, WHOLE } from '../math/units.ts';
import { coverAt } from './cover.ts';
import { Cover } from './cover-kinds.ts';
import { roomToEdge } from './footing.ts';
import { groundAt } from './height.ts';
import type { Rect } from './rect.ts';
import { sampleBefore, sampleIndex, type Terrain } from './terrain.ts';

/**
 * Trees and rocks. The land is cut into plots 32 ft a side, and a hash of the plot says whether one stands there, where
 * and how big, so none is stored. Each keeps to the middle of its plot, which leaves a way between any two.
 */

export const PLOT_SHIFT = 13;
const PLOT = 1 << PLOT_SHIFT;
export const MAX_PROP_RADIUS = 3 * FOOT;
export const MAX_PROP_HEIGHT = 45 * FOOT;

/** Along a side. On a finer grid of cover, looking at each plot's own is quicker. */
const MOST_SAMPLES = 4;

export const enum PropKind {
  None,
  Tree,
  Rock,
}

/** The last one found. */
export const prop = { x: 0, z: 0, radius: 0, height: 0 };

function place(terrain: Terrain, column: number, row: number, hash: number): boolean {
  prop.x = (column << PLOT_SHIFT) + PLOT / 4 + (hash & (PLOT / 2 - 1));
  prop.z = (row << PLOT_SHIFT) + PLOT / 4 + ((hash >>> 12) & (PLOT / 2 - 1));
  return roomToEdge(terrain, prop.x, prop.z) > 0;
}

/** The first walls keep the ground beside them clear, so that nothing plugs a door. Edits leave trees as they are. */
function isClearOfWalls({ walls }: Terrain): boolean {
  return walls.findFirst(prop.x - PLOT / 2, prop.z - PLOT / 2, prop.x + PLOT / 2, prop.z + PLOT / 2) === 0;
}

/** No plot within `span` of a point has a greater chance of a prop than this. */
export function chanceNear(terrain: Terrain, x: number, z: number, span: number): number {
  const { cover, coverGrid: grid, props } = terrain;
  const west = sampleBefore(x - span - PLOT, grid.cellX);
  const east = sampleBefore(x + span + PLOT, grid.cellX) + 1;
  const south = sampleBefore(z + span + PLOT, grid.cellZ) + 1;
  if (terrain.patches.length > 0 || east - west > MOST_SAMPLES) return WHOLE;
  let most = 0;
  for (let row = sampleBefore(z - span - PLOT, grid.cellZ); row <= south; row++)
    for (let column = west; column <= east; column++)
      most = Math.max(most, props.trees[cover[sampleIndex(grid, column, row)]]);
  return props.rocks + most;
}

/** What stands in a plot, which is then described in `prop`. Most plots are passed over at once if `most` is a low chance. */
export function propIn(terrain: Terrain, column: number, row: number, most = WHOLE): PropKind {
  const hash = mix(mix(terrain.props.seed, column), row);
  const chance = below(hash, WHOLE);
  return chance < most ? propOfChance(terrain, column, row, hash, chance) : PropKind.None;
}

function propOfChance(terrain: Terrain, column: number, row: number, hash: number, chance: number): PropKind {
  const { seed, rocks, trees } = terrain.props;
  const shape = mix(hash, seed);
  if (!place(terrain, column, row, shape)) return PropKind.None;
  const cover = coverAt(terrain, prop.x, prop.z);
  if (cover === Cover.Water || chance >= rocks + trees[cover] || !isClearOfWalls(terrain)) return PropKind.None;
  const size = shape >>> 24;
  // Rocks are 3 to 6 ft across and 3 to 7 ft high; trunks are 2 to 3 ft across and 25 to 45 ft high.
  prop.radius = chance < rocks ? (3 * FOOT + 3 * size) >> 1 : FOOT + (size >> 1);
  prop.height = chance < rocks ? 3 * FOOT + 4 * size : 25 * FOOT + 20 * size;
  return chance < rocks ? PropKind.Rock : PropKind.Tree;
}

function hitsProp(terrain: Terrain, ax: number, ay: number, az: number, bx: number, by: number, bz: number): boolean {
  const runX = bx - ax;
  const runZ = bz - az;
  const lengthSquared = runX * runX + runZ * runZ;
  const toX = prop.x - ax;
  const toZ = prop.z - az;
  const nearest = lengthSquared === 0 ? 0 : (toX * runX + toZ * runZ) / lengthSquared;
  const inside = prop.radius * prop.radius - (toX * toX + toZ * toZ - nearest * nearest * lengthSquared);
  if (inside < 0) return false;
  const half = lengthSquared === 0 ? 1 : Math.sqrt(inside / lengthSquared);
  if (nearest + half <= 0 || nearest - half >= 1) return false;
  const lowest = by < ay ? Math.min(1, nearest + half) : Math.max(0, nearest - half);
  return ay + (by - ay) * lowest <= groundAt(terrain, prop.x, prop.z) + prop.height;
}

/** Whether a line that never runs west misses every rock, and with `trees` every trunk too. */
export function clearsProps(
  terrain: Terrain,
  ax: number,
  ay: number,
  az: number,
  bx: number,
  by: number,
  bz: number,
  trees: boolean,
) {
  if (!trees && terrain.props.rocks === 0) return true;
  const slope = bx === ax ? 0 : (bz - az) / (bx - ax);
  for (let column = ax >> PLOT_SHIFT; column <= bx >> PLOT_SHIFT; column++) {
    const fromZ = az + slope * Math.max(0, (column << PLOT_SHIFT) - ax);
    const toZ = bz - slope * Math.max(0, bx - ((column + 1) << PLOT_SHIFT));
    const lastRow = Math.max(fromZ, toZ) >> PLOT_SHIFT;
    for (let row = Math.min(fromZ, toZ) >> PLOT_SHIFT; row <= lastRow; row++) {
      if (
        propIn(terrain, column, row, trees ? WHOLE : terrain.props.rocks) !== PropKind.None &&
        hitsProp(terrain, ax, ay, az, bx, by, bz)
      )
        return false;
    }
  }
  return true;
}

export interface Prop {
  kind: 'tree' | 'rock';
  x: number;
  z: number;
  radius: number;
  height: number;
}

/** Every tree and rock in the plots that a rectangle touches. Not for the tick: it makes an object of each. */
export function propsIn(terrain: Terrain, { x0, z0, x1, z1 }: Rect): Prop[] {
  const props: Prop[] = [];
  for (let row = z0 >> PLOT_SHIFT; row <= z1 >> PLOT_SHIFT; row++) {
    for (let column = x0 >> PLOT_SHIFT; column <= x1 >> PLOT_SHIFT; column++) {
      const kind = propIn(terrain, column, row);
      if (kind !== PropKind.None) props.push({ kind: kind === PropKind.Tree ? 'tree' : 'rock', ...prop });
    }
  }
  return props;
}
