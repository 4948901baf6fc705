import type { Rect } from '../../../proto/messages.ts';

export const TILE_PIXELS = 256;

/** A square of the map, painted at 2^level feet to the pixel. */
export interface Tile {
  level: number;
  column: number;
  row: number;
}

export function spanOf(level: number): number {
  return TILE_PIXELS * 2 ** level;
}

export function keyOf({ level, column, row }: Tile): string {
  return `${level}/${column}/${row}`;
}

/** The tile at a coarser level that holds this one. */
export function ancestorOf(tile: Tile, level: number): Tile {
  const across = 2 ** (level - tile.level);
  return { level, column: Math.floor(tile.column / across), row: Math.floor(tile.row / across) };
}

/** The tiles of a level that a rect touches within the world, from its middle outward. */
export function tilesOver([x0, z0, x1, z1]: Rect, level: number, [width, depth]: readonly number[]): Tile[] {
  const span = spanOf(level);
  const tiles: Tile[] = [];
  for (let row = Math.max(0, Math.floor(z0 / span)); row * span < Math.min(z1, depth); row++) {
    for (let column = Math.max(0, Math.floor(x0 / span)); column * span < Math.min(x1, width); column++) {
      tiles.push({ level, column, row });
    }
  }
  const offCentre = ({ column, row }: Tile) =>
    Math.hypot((column + 0.5) * span - (x0 + x1) / 2, (row + 0.5) * span - (z0 + z1) / 2);
  return tiles.sort((a, b) => offCentre(a) - offCentre(b));
}
