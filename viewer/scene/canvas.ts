export type Canvas = OffscreenCanvasRenderingContext2D;

/** A clear square to draw a picture on, which is then its `canvas`. It is kept off the GPU, as it is drawn only once. */
export function blankSquare(pixels: number): Canvas {
  const canvas = new OffscreenCanvas(pixels, pixels).getContext('2d', { willReadFrequently: true });
  if (!canvas) throw new Error('This browser cannot draw on a canvas.');
  return canvas;
}
