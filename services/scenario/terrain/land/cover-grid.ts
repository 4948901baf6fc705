import { Cover, type Grid, type Ground } from '../../../../workers/sim/index.ts';
import { sampleBilinear } from './bilinear.ts';
import type { Land, Relief } from './relief.ts';

/** A byte each. */
const MAX_COVER_CELLS = 16_000_000;

/** A grid over the whole land, with cells of this size unless that would make too many. */
export function gridOver({ width, depth }: Ground, wantedX: number, wantedZ: number): Grid {
  const growth = Math.max(1, Math.sqrt(((width / wantedX) * (depth / wantedZ)) / MAX_COVER_CELLS));
  const [cellX, cellZ] = [Math.ceil(wantedX * growth), Math.ceil(wantedZ * growth)];
  return { columns: Math.ceil(width / cellX), rows: Math.ceil(depth / cellZ), cellX, cellZ };
}

/** Gives the land a cover grid: water where the relief has it, and elsewhere `coverAt` a cell's centre. */
export function paintCover(
  { ground, land, water }: Relief,
  coverGrid: Grid,
  coverAt: (x: number, z: number) => Cover,
  onProgress: (done: number, total: number) => void,
): Land {
  const { columns, rows, cellX, cellZ } = ground.heightGrid;
  const cover = new Uint8Array(new SharedArrayBuffer(coverGrid.columns * coverGrid.rows));
  for (let row = 0; row < coverGrid.rows; row++) {
    const z = (row + 0.5) * coverGrid.cellZ;
    for (let column = 0; column < coverGrid.columns; column++) {
      const x = (column + 0.5) * coverGrid.cellX;
      const isWet = sampleBilinear(water, columns, rows, x / cellX - 0.5, z / cellZ - 0.5) > 0.5;
      cover[row * coverGrid.columns + column] = isWet ? Cover.Water : coverAt(x, z);
    }
    onProgress((row + 1) * coverGrid.columns, cover.length);
  }
  return { ground: { ...ground, coverGrid }, land: { heights: land.heights, cover } };
}
