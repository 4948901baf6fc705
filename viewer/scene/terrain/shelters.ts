import type { ShelterSite } from '../../../proto/terrain.ts';
import { cssColor, SHADOW, SHELTER_COLOR } from '../palette.ts';
import { spanOf, type Tile } from './tile.ts';

type Canvas = OffscreenCanvasRenderingContext2D;

const RADIUS_FEET = 7;
const LEAST_PIXELS = 3;
/** Beyond this level a legible shelter would hang into tiles that have not been told of it. */
const LAST_LEVEL = 3;
const POLES = 8;
const POLE_COLOR = '#3d2a19';

const angleOf = (pole: number) => (2 * Math.PI * (pole + 0.5)) / POLES;

function fillPanels(canvas: Canvas, from: number, to: number, color: string): void {
  canvas.beginPath();
  canvas.moveTo(0, 0);
  for (let pole = from; pole <= to; pole++) canvas.lineTo(Math.cos(angleOf(pole)), Math.sin(angleOf(pole)));
  canvas.fillStyle = color;
  canvas.fill();
}

/** A cone of hides on poles, one unit in radius, with its door to the south. */
function drawTent(canvas: Canvas): void {
  canvas.translate(0.25, 0.25);
  fillPanels(canvas, 0, POLES, SHADOW);
  canvas.translate(-0.25, -0.25);
  fillPanels(canvas, 0, POLES, cssColor(SHELTER_COLOR));
  fillPanels(canvas, -1, 2, SHADOW);
  canvas.fillStyle = POLE_COLOR;
  canvas.fill(new Path2D('M0 .35L.22 .92H-.22Z'));
  canvas.beginPath();
  for (let pole = 0; pole < POLES; pole++) {
    canvas.moveTo(0, 0);
    canvas.lineTo(Math.cos(angleOf(pole)), Math.sin(angleOf(pole)));
    canvas.lineTo(Math.cos(angleOf(pole + 1)), Math.sin(angleOf(pole + 1)));
  }
  canvas.strokeStyle = POLE_COLOR;
  canvas.lineWidth = 0.06;
  canvas.stroke();
}

export function drawShelters(canvas: Canvas, shelters: readonly ShelterSite[], { level, column, row }: Tile): void {
  if (level > LAST_LEVEL) return;
  const span = spanOf(level);
  const scale = 2 ** -level;
  const radius = Math.max(RADIUS_FEET * scale, LEAST_PIXELS);
  for (const { x, z } of shelters) {
    canvas.save();
    canvas.setTransform(radius, 0, 0, radius, (x - column * span) * scale, (z - row * span) * scale);
    drawTent(canvas);
    canvas.restore();
  }
}
