/** `x` and `z` are in cells from the first sample, and are clamped to the grid. */
export function sampleBilinear(values: ArrayLike<number>, columns: number, rows: number, x: number, z: number): number {
  const column = Math.max(0, Math.min(x, columns - 1));
  const row = Math.max(0, Math.min(z, rows - 1));
  const first = Math.floor(row) * columns + Math.floor(column);
  const east = column - Math.floor(column);
  const south = row - Math.floor(row);
  const right = east > 0 ? 1 : 0;
  const down = south > 0 ? columns : 0;
  const north = values[first] + (values[first + right] - values[first]) * east;
  const below = values[first + down] + (values[first + down + right] - values[first + down]) * east;
  return north + (below - north) * south;
}
