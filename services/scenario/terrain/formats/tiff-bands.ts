import { BaseDecoder, type GeoTIFFImage } from 'geotiff';
import type { HeightFile } from '../height-map.ts';
import type { TiffLayout } from './tiff-layout.ts';

const FLOAT_PREDICTOR = 3;

/** GDAL writes predictor 2 on 64-bit samples, which geotiff cannot undo. */
function hasWideDifferences({ predictor, bitsPerSample }: TiffLayout): boolean {
  return predictor === 2 && bitsPerSample[0] === 64;
}

function sumDifferences(samples: BigUint64Array, { tileWidth, stride }: TiffLayout): void {
  for (let at = 0; at < samples.length; at++) {
    if (at % (tileWidth * stride) >= stride) samples[at] += samples[at - stride];
  }
}

/** Gives little-endian samples from any file, because geotiff undoes the predictors correctly only on those. */
class BlockDecoder extends BaseDecoder {
  private readonly layout: TiffLayout;

  constructor(layout: TiffLayout) {
    super(hasWideDifferences(layout) ? { ...layout, predictor: 1 } : layout);
    this.layout = layout;
  }

  override async decodeBlock(packed: ArrayBufferLike): Promise<ArrayBufferLike> {
    const { unpack, littleEndian, predictor, bitsPerSample } = this.layout;
    const block = Buffer.from(new Uint8Array(await unpack(new Uint8Array(packed), this.layout)).buffer);
    const [bits] = bitsPerSample;
    if (!littleEndian && predictor !== FLOAT_PREDICTOR && bits > 8) block[`swap${bits as 16 | 32 | 64}`]();
    if (hasWideDifferences(this.layout)) sumDifferences(new BigUint64Array(block.buffer), this.layout);
    return block.buffer;
  }
}

/** Visits each cell of one band, holding only one block at a time, where geotiff's `readRasters` would hold them all. */
export async function scanBand(
  file: HeightFile,
  image: GeoTIFFImage,
  layout: TiffLayout,
  band: number,
  visit: (cell: number, sample: number) => void,
): Promise<void> {
  const [columns, rows] = [image.getWidth(), image.getHeight()];
  const { tileWidth, tileHeight, stride, blocks, byteCounts } = layout;
  const across = Math.ceil(columns / tileWidth);
  const [plane, lead] = stride === 1 ? [band, 0] : [0, band];
  const decoder = new BlockDecoder(layout);
  const missing = image.getFileDirectory().hasTag('GDAL_NODATA') ? Number.NaN : 0;
  for (let block = 0; block < blocks; block++) {
    const [x, y] = [block % across, Math.floor(block / across)];
    const width = Math.min(tileWidth, columns - x * tileWidth);
    const height = Math.min(tileHeight, rows - y * tileHeight);
    const data = byteCounts[plane * blocks + block] && (await image.getTileOrStrip(x, y, band, decoder)).data;
    const samples = data && image.getArrayForSample(0, data as ArrayBuffer);
    if (samples && samples.length < tileWidth * height * stride) throw new Error('a block of its data is cut short');
    for (let row = 0; row < height; row++) {
      const first = (y * tileHeight + row) * columns + x * tileWidth;
      for (let column = 0; column < width; column++) {
        visit(first + column, samples ? samples[(row * tileWidth + column) * stride + lead] : missing);
      }
    }
    file.reporter.progress('reading', ((block + 1) / blocks) * columns * rows, columns * rows);
  }
}
