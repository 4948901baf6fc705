import type { Rect, WallShape } from '../../proto/messages.ts';
import { MAX_PROPS_SIDE, MAX_WALLS, type Obstacles, type PropShape } from '../../proto/terrain.ts';
import { type Rect as Area, FOOT, mix, type NumberedWall, propsIn, type Terrain, type Wall } from '../sim/index.ts';

export const NO_OBSTACLES: Obstacles = { walls: null, wallsLeftOut: 0, props: null };

function touches(area: Area, x0: number, z0: number, x1: number, z1: number): boolean {
  return x0 <= area.x1 && x1 >= area.x0 && z0 <= area.z1 && z1 >= area.z0;
}

/** Ties are broken by a hash, so that a map of equal pieces thins evenly and does not stop half-way down. */
function longest(walls: NumberedWall[]): NumberedWall[] {
  const rankOf = ({ x0, z0, x1, z1 }: Wall) => x1 - x0 + z1 - z0 + (mix(mix(1, x0), z0) >>> 0) / 2 ** 32;
  const least = Float64Array.from(walls, rankOf).sort()[walls.length - MAX_WALLS];
  return walls.filter((wall) => rankOf(wall) >= least).slice(0, MAX_WALLS);
}

function propsTouching(terrain: Terrain, area: Area): PropShape[] {
  return propsIn(terrain, area)
    .filter(({ x, z, radius }) => touches(area, x - radius, z - radius, x + radius, z + radius))
    .map(({ kind, x, z, radius, height }) => ({
      kind,
      x: x / FOOT,
      z: z / FOOT,
      radius: radius / FOOT,
      height: height / FOOT,
    }));
}

export function shapeOfWall({ id, x0, z0, x1, z1, height }: NumberedWall): WallShape {
  return { id, rect: [x0 / FOOT, z0 / FOOT, x1 / FOOT, z1 / FOOT], height: height / FOOT };
}

export function obstaclesIn(terrain: Terrain, rect: Rect): Obstacles {
  const [x0, z0, x1, z1] = rect.map((edge) => edge * FOOT);
  const area = { x0, z0, x1, z1 };
  const found = terrain.walls.listIn(area);
  const given = found.length > MAX_WALLS ? longest(found) : found;
  return {
    walls: given.map(shapeOfWall),
    wallsLeftOut: found.length - given.length,
    props: Math.max(x1 - x0, z1 - z0) > MAX_PROPS_SIDE * FOOT ? null : propsTouching(terrain, area),
  };
}
