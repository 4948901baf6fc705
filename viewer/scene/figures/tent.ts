import type { Canvas } from '../canvas.ts';
import { cssColor, SHADOW, SHELTER_COLOR } from '../palette.ts';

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
export function drawTent(canvas: Canvas): void {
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
