import type { Load } from '../../../proto/answers.ts';
import { counted } from '../../play/words.ts';
import type { Camera } from '../camera.ts';
import { DARK_COLOR } from '../palette.ts';
import type { OverlayCanvas } from './overlay-canvas.ts';

const LABELS_FROM_PIXELS = 70;

/** The map squares, darker the more they hold. Time is not measured by square, so it is shared out by head count. */
export function drawSquares(overlay: OverlayCanvas, { squares, tickMs }: Load, { view, scale }: Camera): void {
  const { size, columns, living } = squares;
  const { canvas } = overlay;
  const total = living.reduce((sum, count) => sum + count, 0) || 1;
  const most = living.reduce((highest, count) => Math.max(highest, count), 1);
  for (const [index, count] of living.entries()) {
    const [west, north] = [(index % columns) * size, Math.floor(index / columns) * size];
    const [x0, z0] = [Math.max(west, view[0]), Math.max(north, view[1])];
    const [x1, z1] = [Math.min(west + size, view[2]), Math.min(north + size, view[3])];
    if (x0 >= x1 || z0 >= z1) continue;
    const rect = [...overlay.onScreen({ x: west, z: north }), size * scale, size * scale] as const;
    Object.assign(canvas, {
      fillStyle: `rgb(74 20 110 / ${(0.5 * count) / most})`,
      strokeStyle: DARK_COLOR,
      lineWidth: 1,
    });
    canvas.fillRect(...rect);
    canvas.strokeRect(...rect);
    if (size * scale < LABELS_FROM_PIXELS) continue;
    const middle = { x: (x0 + x1) / 2, z: (z0 + z1) / 2 };
    overlay.label(counted(count), middle, -10);
    overlay.label(`≈${((tickMs * count) / total).toFixed(2)} ms`, middle, 10);
  }
}
