import { blankSquare, type Canvas } from '../canvas.ts';
import { DARK_COLOR } from '../palette.ts';
import { drawTent } from './tent.ts';

const solid = (outline: string, rim: number) => (canvas: Canvas) => {
  const path = new Path2D(outline);
  canvas.lineWidth = rim;
  canvas.stroke(path);
  canvas.fill(path);
};

const hollow =
  (outline: string, dashes: number[] = []) =>
  (canvas: Canvas) => {
    const path = new Path2D(outline);
    canvas.setLineDash(dashes);
    canvas.lineWidth = 0.17;
    canvas.stroke(path);
    canvas.lineWidth = 0.11;
    canvas.strokeStyle = canvas.fillStyle;
    canvas.stroke(path);
  };

const circle = (radius: number) => `M${radius} 0A${radius} ${radius} 0 1 1 ${radius} -.001Z`;

/** What differs in colour also differs in shape. All but the tent are white, to be tinted. */
const SYMBOLS = {
  dot: solid(circle(0.62), 0.4),
  triangle: solid('M0-.78L.78.62H-.78Z', 0.32),
  diamond: solid('M0-.78L.78 0 0 .78-.78 0Z', 0.32),
  ring: hollow(circle(0.8)),
  brokenRing: hollow(circle(0.8), [0.4, 0.228]),
  lozenge: hollow('M0-.88L.88 0 0 .88-.88 0Z'),
  pointer: solid('M-.62-.6H.62L0 .65Z', 0.32),
  burst: solid('M0-.9L.18-.3.7-.6.34-.08.9.2.28.26.36.85 0 .36-.5.78-.3.2-.9 0-.28-.2-.55-.7-.12-.34Z', 0.08),
  block: (canvas: Canvas) => canvas.fillRect(-0.75, -0.75, 1.5, 1.5),
  tent: (canvas: Canvas) => {
    canvas.scale(0.75, 0.75);
    drawTent(canvas);
  },
};

export type SymbolName = keyof typeof SYMBOLS;
export const SYMBOL_NAMES = Object.keys(SYMBOLS) as SymbolName[];

export function drawSymbol(name: SymbolName, pixels: number, color = '#fff'): OffscreenCanvas {
  const canvas = blankSquare(pixels);
  canvas.setTransform(pixels / 2, 0, 0, pixels / 2, pixels / 2, pixels / 2);
  canvas.lineJoin = 'round';
  canvas.fillStyle = color;
  canvas.strokeStyle = DARK_COLOR;
  SYMBOLS[name](canvas);
  return canvas.canvas;
}
