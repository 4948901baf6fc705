import type { GeoTIFFImage } from 'geotiff';
import { checkSize, type HeightFile, refuse } from '../height-map.ts';
import { type BlockShape, COMPRESSIONS, type Unpack } from './tiff-compression.ts';

const MAX_BLOCK_BYTES = 512 * 1024 * 1024;
/** A small image may still be stored in one ordinary tile. */
const ORDINARY_TILE_CELLS = 4096 * 4096;
const OTHER_COMPRESSIONS: Record<number, string> = { 7: 'JPEG', 34925: 'LZMA', 50001: 'WebP' };
/** Unsigned, signed and floating, by the SampleFormat tag. */
const SAMPLE_BITS: Record<number, number[]> = { 1: [1, 8, 16, 32], 2: [8, 16, 32], 3: [32, 64] };
const convert = (flags = '') => `Convert it: gdal_translate ${flags}-co COMPRESS=DEFLATE -co TILED=YES IN.tif OUT.tif`;

export interface TiffLayout extends BlockShape {
  planarConfiguration: number;
  bitsPerSample: number[];
  predictor: number;
  littleEndian: boolean;
  unpack: Unpack;
  /** In each band. */
  blocks: number;
  /** Of each block, band after band. A sparse file leaves a block of voids out, with a count of 0. */
  byteCounts: number[];
}

/** Checks the header's claims against the file's length, so that nothing large is made for a file that cannot fill it. */
export async function readLayout(file: HeightFile, image: GeoTIFFImage, size: number): Promise<TiffLayout> {
  const tags = image.getFileDirectory();
  const [columns, rows] = [image.getWidth(), image.getHeight()];
  checkSize(file, columns, rows);
  const [bands, bits] = [image.getSamplesPerPixel(), image.getBitsPerSample()];
  if (!SAMPLE_BITS[image.getSampleFormat()]?.includes(bits)) {
    refuse(file, `has ${bits}-bit samples of a kind that is not read. ${convert('-b 1 -ot Float32 ')}`);
  }
  const code = tags.getValue('Compression') ?? 1;
  const compression = COMPRESSIONS.get(code);
  if (!compression)
    refuse(file, `uses compression ${OTHER_COMPRESSIONS[code] ?? code}, which is not read. ${convert()}`);

  const [tileWidth, tileHeight] = [image.getTileWidth(), image.getTileHeight()];
  const stride = image.planarConfiguration === 1 ? bands : 1;
  const rowBytes = Math.ceil((tileWidth * stride * bits) / 8);
  const bytes = rowBytes * tileHeight;
  if (!(bytes > 0) || bytes > MAX_BLOCK_BYTES || tileWidth * tileHeight > 4 * columns * rows + ORDINARY_TILE_CELLS) {
    refuse(file, `is stored in blocks of ${tileWidth} by ${tileHeight} cells, which cannot be read. ${convert()}`);
  }
  const across = Math.ceil(columns / tileWidth);
  const blocks = across * Math.ceil(rows / tileHeight);
  const offsets = (await tags.loadValue(image.isTiled ? 'TileOffsets' : 'StripOffsets')) ?? [];
  const counts = (await tags.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [];
  const tooLittle = `is truncated: it has too little data for the ${columns} by ${rows} cells of its header.`;
  const length = (blocks * bands) / stride;
  if (Math.min(offsets.length, counts.length) < length) refuse(file, tooLittle);
  const byteCounts = Array.from({ length }, (_, block) => Number(counts[block]));
  for (const [block, count] of byteCounts.entries()) {
    const end = Number(offsets[block]) + count;
    if (end > size) refuse(file, `is truncated: it has ${size} bytes, and its data runs to ${end}. Copy it again.`);
    if (
      count > 0 &&
      count * compression.ratio < rowBytes * image.getBlockHeight(Math.floor((block % blocks) / across))
    ) {
      refuse(file, tooLittle);
    }
  }
  if (byteCounts.every((count) => count === 0)) refuse(file, 'has no heights: every cell is a void.');
  return {
    tileWidth,
    tileHeight,
    planarConfiguration: image.planarConfiguration,
    bitsPerSample: Array.from(tags.getValue('BitsPerSample') ?? []),
    predictor: (await tags.loadValue('Predictor')) ?? 1,
    littleEndian: image.littleEndian,
    unpack: compression.unpack,
    bytes,
    stride,
    lercWrapping: (await tags.loadValue('LercParameters'))?.[1] ?? 0,
    blocks,
    byteCounts,
  };
}
