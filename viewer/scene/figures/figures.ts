// biome-ignore-all format: an outline is easier to read on one line
import type { SpeciesSummary } from '../../../proto/messages.ts';
import { blankSquare, type Canvas } from '../canvas.ts';
import { DARK_COLOR } from '../palette.ts';
import { bird, pterosaur } from './fliers.ts';
import { bison, horse, mammoth } from './grazers.ts';
import { cat, human, wolf } from './hunters.ts';
import { type Figure, IVORY, Pen, STANDING } from './pen.ts';

/** Every figure, with its outline, fits within this many body radii of its centre. */
export const FIGURE_REACH = 2.2;

const FIGURES = new Map<string, Figure>(Object.entries({ human, horse, bison, mammoth, wolf, cat, bird, pterosaur }));

const OUTLINE = { width: 0.085, color: DARK_COLOR };

/** A server allows only these names. */
export function figureNamed(name: string): Figure {
  return FIGURES.get(name) ?? horse;
}

/** A square picture of a figure facing north. */
export function drawFigure(figure: Figure, color: string, pixels: number, pose = STANDING): OffscreenCanvas {
  const canvas = blankSquare(pixels);
  const radius = pixels / 2 / FIGURE_REACH;
  canvas.setTransform(radius, 0, 0, -radius, pixels / 2, pixels / 2);
  figure(new Pen(canvas, color, pose, OUTLINE));
  figure(new Pen(canvas, color, pose));
  return canvas.canvas;
}

/** The figure on its side and greyed, over a stain. An animal has its ribs showing. */
export function drawCarcass({ look, person }: SpeciesSummary, pixels: number): OffscreenCanvas {
  const picture = drawFigure(figureNamed(look.figure), look.color, pixels, { ...STANDING, down: true });
  const canvas = picture.getContext('2d') as Canvas;
  const pen = new Pen(canvas, look.color, STANDING);
  canvas.globalCompositeOperation = 'source-atop';
  pen.oval('#4a443c66', [0, 0], 3, 3);
  if (!person) {
    pen.oval('#8f2a20', [0.08, -0.1], 0.28, 0.48);
    for (const y of [0.2, 0, -0.2, -0.4]) pen.curve(IVORY, 0.07, [[-0.14, y], [0.1, y + 0.1], [0.32, y]]);
  }
  canvas.globalCompositeOperation = 'destination-over';
  pen.shape('#6e1c16b0', [[0.1, 1.2], [1.1, 0.9], [0.9, 0], [1.2, -0.8], [0, -1.1], [-1, -0.7], [-0.7, 0.1], [-0.9, 0.8]]);
  return picture;
}
