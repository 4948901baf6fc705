import { type Decoded, type HeightFile, readRaster } from '../height-map.ts';
import { colourAt, isTransparent, type Pixels, readPixels } from './png-pixels.ts';

/** Image editors often save a grey picture as RGB. */
function isGrey({ samples, channels }: Pixels): boolean {
  if (channels < 3) return true;
  for (let at = 0; at < samples.length; at += channels) {
    if (samples[at] !== samples[at + 1] || samples[at] !== samples[at + 2]) return false;
  }
  return true;
}

export async function readPng(file: HeightFile): Promise<Decoded> {
  const pixels = await readPixels(file);
  const { columns, rows, channels, samples, fullScale } = pixels;
  const isColour = (file.scale.encoding !== undefined && channels >= 3) || !isGrey(pixels);
  // A 32-bit float holds any 24-bit colour exactly.
  const raster = readRaster(file, columns, rows, (pixel) => {
    if (isTransparent(pixels, pixel)) return Number.NaN;
    return isColour ? colourAt(pixels, pixel) : samples[pixel * channels];
  });
  if (isColour) return { format: 'colour PNG', ...raster, holds: 'colours', metadata: {}, isOnEarth: true };
  return { format: 'grey PNG', ...raster, holds: 'shades', metadata: {}, fullScale };
}
