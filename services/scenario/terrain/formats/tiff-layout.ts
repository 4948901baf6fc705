import type { GeoTIFFImage } from 'geotiff';
import { checkSize, type HeightFile, refuse } from '../height-map.ts';
import { type BlockLayout, COMPRESSIONS } from './tiff-blocks.ts';

const MAX_BLOCK_BYTES = 512 * 1024 * 1024;
/** A small image may still be stored in one ordinary tile. */
const ORDINARY_TILE_CELLS = 4096 * 4096;
const OTHER_COMPRESSIONS: Record<number, string> = { 7: 'JPEG', 34887: 'LERC', 34925: 'LZMA', 50000: 'Zstandard' };
/** Unsigned, signed and floating, by the SampleFormat tag. */
const SAMPLE_BITS: Record<number, number[]> = { 1: [8, 16, 32], 2: [8, 16, 32], 3: [32, 64] };
const CONVERT = 'Convert it: gdal_translate -b 1 -ot Float32 -co COMPRESS=DEFLATE -co TILED=YES IN.tif OUT.tif';

export interface TiffLayout extends BlockLayout {
  /** Of each block of the first band. A sparse file leaves a block of voids out, with a count of 0. */
  byteCounts: number[];
}

function checkSamples(file: HeightFile, image: GeoTIFFImage): void {
  const [bands, bits] = [image.getSamplesPerPixel(), image.getBitsPerSample()];
  if (bands >= 3 && bits === 8) refuse(file, 'is a colour picture, not heights. Give the elevation model itself.');
  if (!SAMPLE_BITS[image.getSampleFormat()]?.includes(bits)) {
    refuse(file, `has ${bits}-bit samples of a kind that is not read. ${CONVERT}`);
  }
  if (bands > 1) file.reporter.note(`has ${bands} bands. The first is taken as the heights.`);
}

/** Holds the header's claims against the file's length, so that nothing large is made for a file that cannot fill it. */
export async function readLayout(file: HeightFile, image: GeoTIFFImage, size: number): Promise<TiffLayout> {
  const tags = image.getFileDirectory();
  const [columns, rows] = [image.getWidth(), image.getHeight()];
  checkSize(file, columns, rows);
  checkSamples(file, image);
  const code = tags.getValue('Compression') ?? 1;
  const compression = COMPRESSIONS.get(code);
  if (!compression) refuse(file, `uses compression ${OTHER_COMPRESSIONS[code] ?? code}, which is not read. ${CONVERT}`);

  const [tileWidth, tileHeight] = [image.getTileWidth(), image.getTileHeight()];
  const stride = image.planarConfiguration === 1 ? image.getSamplesPerPixel() : 1;
  const rowBytes = (tileWidth * stride * image.getBitsPerSample()) / 8;
  const bytes = rowBytes * tileHeight;
  if (!(bytes > 0) || bytes > MAX_BLOCK_BYTES || tileWidth * tileHeight > 4 * columns * rows + ORDINARY_TILE_CELLS) {
    refuse(file, `is stored in blocks of ${tileWidth} by ${tileHeight} cells, which cannot be read. ${CONVERT}`);
  }
  const across = Math.ceil(columns / tileWidth);
  const blocks = across * Math.ceil(rows / tileHeight);
  const offsets = (await tags.loadValue(image.isTiled ? 'TileOffsets' : 'StripOffsets')) ?? [];
  const counts = (await tags.loadValue(image.isTiled ? 'TileByteCounts' : 'StripByteCounts')) ?? [];
  const tooLittle = `is truncated: it has too little data for the ${columns} by ${rows} cells of its header.`;
  if (Math.min(offsets.length, counts.length) < blocks) refuse(file, tooLittle);
  const byteCounts = Array.from({ length: blocks }, (_, block) => Number(counts[block]));
  for (const [block, count] of byteCounts.entries()) {
    const end = Number(offsets[block]) + count;
    if (end > size) refuse(file, `is truncated: it has ${size} bytes, and its data runs to ${end}. Copy it again.`);
    if (count > 0 && count * compression.ratio < rowBytes * image.getBlockHeight(Math.floor(block / across))) {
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
    byteCounts,
  };
}
