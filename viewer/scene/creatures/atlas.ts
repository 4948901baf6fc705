import { ImageSource, Rectangle, Texture } from 'pixi.js';
import type { SpeciesSummary } from '../../../proto/messages.ts';
import { carcass, drawFigure, figureNamed } from '../figures/figures.ts';

/** One texture holds every picture, so that a layer is one draw call. The lists are by species. */
export interface Atlas {
  whole: Texture;
  figures: Texture[];
  shadows: Texture[];
  carcasses: Texture[];
  /** These are white, to be tinted. */
  dot: Texture;
  ring: Texture;
  pointer: Texture;
  block: Texture;
}

const SYMBOL_COUNT = 4;
const PICTURES_PER_SPECIES = 3;
const LARGEST_CELL = 256;
const LARGEST_SIDE = 4096;
const DARK = '#1d1811';

function drawSymbol(cell: number, draw: (canvas: OffscreenCanvasRenderingContext2D) => void): OffscreenCanvas {
  const picture = new OffscreenCanvas(cell, cell);
  const canvas = picture.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  canvas.setTransform(cell / 2, 0, 0, cell / 2, cell / 2, cell / 2);
  canvas.lineJoin = 'round';
  canvas.fillStyle = '#fff';
  canvas.strokeStyle = DARK;
  draw(canvas);
  return picture;
}

function dot(canvas: OffscreenCanvasRenderingContext2D): void {
  canvas.arc(0, 0, 0.62, 0, 2 * Math.PI);
  canvas.lineWidth = 0.4;
  canvas.stroke();
  canvas.fill();
}

function ring(canvas: OffscreenCanvasRenderingContext2D): void {
  canvas.arc(0, 0, 0.8, 0, 2 * Math.PI);
  canvas.lineWidth = 0.24;
  canvas.stroke();
  canvas.lineWidth = 0.17;
  canvas.strokeStyle = '#fff';
  canvas.stroke();
}

function pointer(canvas: OffscreenCanvasRenderingContext2D): void {
  const path = new Path2D('M-.62-.6H.62L0 .65Z');
  canvas.lineWidth = 0.32;
  canvas.stroke(path);
  canvas.fill(path);
}

function shadowOf(figure: OffscreenCanvas): OffscreenCanvas {
  return drawSymbol(figure.width, (canvas) => {
    canvas.drawImage(figure, -1, -1, 2, 2);
    canvas.globalCompositeOperation = 'source-in';
    canvas.fillStyle = '#10180c44';
    canvas.fillRect(-1, -1, 2, 2);
  });
}

export function drawAtlas(species: readonly SpeciesSummary[]): Atlas {
  const across = 2 ** Math.ceil(Math.log2(Math.sqrt(PICTURES_PER_SPECIES * species.length + SYMBOL_COUNT)));
  const cell = Math.min(LARGEST_CELL, LARGEST_SIDE / across);
  const sheet = new OffscreenCanvas(across * cell, across * cell);
  const canvas = sheet.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  const source = new ImageSource({ resource: sheet, autoGenerateMipmaps: true });
  let placed = 0;

  function place(picture: OffscreenCanvas, inset = 0): Texture {
    const left = (placed % across) * cell;
    const top = Math.floor(placed++ / across) * cell;
    canvas.drawImage(picture, left, top);
    return new Texture({ source, frame: new Rectangle(left + inset, top + inset, cell - 2 * inset, cell - 2 * inset) });
  }

  const figures = species.map(({ look }) => drawFigure(figureNamed(look.figure), look.color, cell));
  const block = drawSymbol(cell, (square) => square.fillRect(-0.75, -0.75, 1.5, 1.5));
  return {
    whole: new Texture({ source }),
    figures: figures.map((figure) => place(figure)),
    shadows: figures.map((figure) => place(shadowOf(figure))),
    carcasses: species.map(({ look }) => place(drawFigure(carcass, look.color, cell))),
    dot: place(drawSymbol(cell, dot)),
    ring: place(drawSymbol(cell, ring)),
    pointer: place(drawSymbol(cell, pointer)),
    // Only its middle is used, so that a thin bar never samples the clear edge.
    block: place(block, cell / 2 - 2),
  };
}
