import type { Raster } from '../height-map.ts';
import { sampleBilinear } from './bilinear.ts';

const SWEEPS = 12;

/** Each cell is the mean of what is known in the four that it replaces. */
function halve({ columns, rows, values }: Raster): Raster {
  const half = { columns: (columns + 1) >> 1, rows: (rows + 1) >> 1 };
  const sums = new Float32Array(half.columns * half.rows);
  const counts = new Uint8Array(sums.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = values[row * columns + column];
      if (Number.isNaN(value)) continue;
      const cell = (row >> 1) * half.columns + (column >> 1);
      sums[cell] += value;
      counts[cell]++;
    }
  }
  for (let cell = 0; cell < sums.length; cell++) sums[cell] /= counts[cell];
  return { ...half, values: sums };
}

function listVoids(values: Float32Array): Int32Array {
  let count = 0;
  for (let cell = 0; cell < values.length; cell++) if (Number.isNaN(values[cell])) count++;
  const voids = new Int32Array(count);
  for (let cell = values.length - 1; count > 0; cell--) if (Number.isNaN(values[cell])) voids[--count] = cell;
  return voids;
}

/**
 * Interpolates smoothly over each void. Averaging alone would take as many sweeps as a void has cells, so its shape comes
 * from the same grid filled at half the size, and a few sweeps join that to the rim. At least one cell must be known.
 */
export function fillVoids(raster: Raster, onProgress: (share: number) => void = () => {}): void {
  const { columns, rows, values } = raster;
  const voids = listVoids(values);
  if (voids.length === 0) return;
  const coarse = halve(raster);
  fillVoids(coarse);
  for (const cell of voids) {
    const x = (cell % columns) / 2 - 0.25;
    const z = Math.floor(cell / columns) / 2 - 0.25;
    values[cell] = sampleBilinear(coarse.values, coarse.columns, coarse.rows, x, z);
  }
  for (let sweep = 1; sweep <= SWEEPS; sweep++) {
    for (let index = 0; index < voids.length; index++) {
      const cell = voids[index];
      const column = cell % columns;
      const across = values[column > 0 ? cell - 1 : cell] + values[column < columns - 1 ? cell + 1 : cell];
      const north = values[cell >= columns ? cell - columns : cell];
      values[cell] = (across + north + values[cell + columns < rows * columns ? cell + columns : cell]) / 4;
    }
    onProgress(sweep / SWEEPS);
  }
}
