import type { Load } from '../../../proto/answers.ts';
import type { Camera } from '../camera.ts';
import type { OverlayCanvas } from './overlay-canvas.ts';

const BORDER_COLOR = '#7fe3ff';

/** The borders between shards, and in each strip its node and what its last tick took. */
export function drawShards(overlay: OverlayCanvas, { cluster, squares }: Load, { view }: Camera): void {
  const { axis, borders, nodes } = cluster;
  const [x0, z0] = [Math.max(0, view[0]), Math.max(0, view[1])];
  const [x1, z1] = [Math.min(squares.columns * squares.size, view[2]), Math.min(squares.rows * squares.size, view[3])];
  const [from, to, left, right] = axis === 'x' ? [x0, x1, z0, z1] : [z0, z1, x0, x1];
  const placeAt = (along: number, across: number) => (axis === 'x' ? { x: along, z: across } : { x: across, z: along });
  for (const border of borders.filter((one) => one > from && one < to))
    overlay.line([placeAt(border, left), placeAt(border, right)], BORDER_COLOR);
  for (const { shard, host, tickMs } of nodes) {
    if (shard === null) continue;
    const [start, end] = [Math.max(from, borders[shard - 1] ?? from), Math.min(to, borders[shard] ?? to)];
    if (start >= end) continue;
    // Upright strips are narrow, so their labels take turns in height.
    const drop = axis === 'x' ? -40 * (1 + (shard % 3)) : 0;
    const middle = placeAt((start + end) / 2, (3 * left + 2 * right) / 5);
    overlay.label(`Shard ${shard}, ${host}: ${tickMs.toFixed(1)} ms`, middle, drop, BORDER_COLOR);
  }
}
