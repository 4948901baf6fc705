// biome-ignore-all format: an outline is easier to read on one line
import { bird, pterosaur } from './fliers.ts';
import { bison, horse, mammoth } from './grazers.ts';
import { cat, human, wolf } from './hunters.ts';
import { type Figure, IVORY, Pen } from './pen.ts';

/** Every figure, with its outline, fits within this many body radii of its centre. */
export const FIGURE_REACH = 2.2;

const FIGURES = new Map<string, Figure>(Object.entries({ human, horse, bison, mammoth, wolf, cat, bird, pterosaur }));

const OUTLINE = { width: 0.085, color: '#1d1811' };

function unknownBeast(pen: Pen): void {
  pen.ovalPair(-0.4, [0.5, 0.45], 0.15, 0.22);
  pen.ovalPair(-0.4, [0.5, -0.7], 0.15, 0.22);
  pen.curve(-0.3, 0.12, [[0, -1], [0, -1.3], [0.12, -1.5]]);
  pen.oval(0, [0, -0.15], 0.6, 1);
  pen.oval(-0.25, [0, 1.05], 0.34, 0.42);
}

export function figureNamed(name: string): Figure {
  return FIGURES.get(name) ?? unknownBeast;
}

/** An animal on its side, in its species' colour, with the ribs showing. */
export function carcass(pen: Pen): void {
  pen.oval('#6e1c16', [0, 0], 0.85, 1.05);
  for (const y of [0.55, 0.3, -0.6, -0.85]) pen.curve(-0.45, 0.14, [[0.1, y], [0.7, y + 0.15], [1.1, y * 1.2]]);
  pen.oval(-0.25, [-0.1, -0.15], 0.52, 1);
  pen.shape(-0.35, [[-0.35, 0.6], [-0.35, 1.35], [0.5, 1.55], [0.5, 1.25], [0.1, 1.05], [0.15, 0.6]]);
  pen.oval('#8f2a20', [-0.05, -0.08], 0.36, 0.55);
  for (const y of [0.24, 0, -0.24, -0.46]) pen.curve(IVORY, 0.09, [[-0.34, y], [0, y + 0.14], [0.3, y]]);
}

/** A square picture of a figure facing north. */
export function drawFigure(figure: Figure, color: string, pixels: number): OffscreenCanvas {
  const picture = new OffscreenCanvas(pixels, pixels);
  const canvas = picture.getContext('2d', { willReadFrequently: true });
  if (!canvas) throw new Error('This browser cannot draw on a canvas.');
  const radius = pixels / 2 / FIGURE_REACH;
  canvas.setTransform(radius, 0, 0, -radius, pixels / 2, pixels / 2);
  figure(new Pen(canvas, color, OUTLINE));
  figure(new Pen(canvas, color));
  return picture;
}
