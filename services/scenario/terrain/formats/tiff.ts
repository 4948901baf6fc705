import { closeSync, openSync, readSync } from 'node:fs';
import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { InputError } from '../../../input-error.ts';
import { type Decoded, type HeightFile, type Raster, refuse } from '../height-map.ts';
import { BlockDecoder } from './tiff-blocks.ts';
import { readLayout, type TiffLayout } from './tiff-layout.ts';
import { siteTiff } from './tiff-siting.ts';

type Source = Parameters<typeof GeoTIFF.fromSource>[0];

/** geotiff asks for more than it needs when it reads a header. */
const READ_AHEAD = 8192;
const UNSIGNED = 1;

/** Reads only what is asked for, and never more than the file could hold. */
function sourceOf(file: HeightFile, descriptor: number, size: number): Source {
  const fetchSlice: Source['fetchSlice'] = async ({ offset, length }) => {
    if (offset >= size || offset + length > size + READ_AHEAD) {
      refuse(file, `is truncated: it has ${size} bytes, and its header points beyond them. Copy it again.`);
    }
    const data = new Uint8Array(Math.min(length, size - offset));
    readSync(descriptor, data, { position: offset });
    return { data: data.buffer, offset, length };
  };
  return {
    fetchSlice,
    fetch: (slices) => Promise.all(slices.map(async (slice) => (await fetchSlice(slice)).data)),
    fileSize: size,
    close: async () => closeSync(descriptor),
  };
}

/** As it compares with a sample: a float's nodata value is often written with too few or too many digits. */
function voidValueOf(image: GeoTIFFImage): number {
  const value = Number.parseFloat(image.getFileDirectory().getValue('GDAL_NODATA') ?? '');
  return image.getSampleFormat() === 3 && image.getBitsPerSample() === 32 ? Math.fround(value) : value;
}

async function readBand(file: HeightFile, image: GeoTIFFImage, layout: TiffLayout, gain: number, base: number) {
  const [columns, rows] = [image.getWidth(), image.getHeight()];
  const { tileWidth, tileHeight, stride, byteCounts } = layout;
  const across = Math.ceil(columns / tileWidth);
  const decoder = new BlockDecoder(layout);
  const voidValue = voidValueOf(image);
  const values = new Float32Array(columns * rows);
  for (const [block, byteCount] of byteCounts.entries()) {
    const [x, y] = [block % across, Math.floor(block / across)];
    const width = Math.min(tileWidth, columns - x * tileWidth);
    const height = Math.min(tileHeight, rows - y * tileHeight);
    const data = byteCount > 0 ? (await image.getTileOrStrip(x, y, 0, decoder)).data : undefined;
    const samples = data && image.getArrayForSample(0, data as ArrayBuffer);
    if (samples && samples.length < tileWidth * height * stride) throw new Error('a block of its data is cut short');
    const missing = image.getFileDirectory().hasTag('GDAL_NODATA') ? Number.NaN : 0;
    for (let row = 0; row < height; row++) {
      const first = (y * tileHeight + row) * columns + x * tileWidth;
      for (let column = 0; column < width; column++) {
        const sample = samples ? samples[(row * tileWidth + column) * stride] : missing;
        values[first + column] = sample === voidValue ? Number.NaN : sample * gain + base;
      }
    }
    file.reporter.progress('reading', ((block + 1) / byteCounts.length) * values.length, values.length);
  }
  return { columns, rows, values };
}

function mirrorRows({ columns, rows, values }: Raster): void {
  for (let row = 0; row < rows; row++) values.subarray(row * columns, (row + 1) * columns).reverse();
}

async function decode(file: HeightFile, source: Source, size: number): Promise<Decoded> {
  const tiff = await GeoTIFF.fromSource(source);
  // Tags that geotiff loads later are read as little-endian, whatever the file is.
  tiff.parser.eager = true;
  const image = await tiff.getImage();
  const layout = await readLayout(file, image, size);
  const metadata = Object.entries((await image.getGDALMetadata(0)) ?? {});
  const band = new Map(metadata.map(([name, value]) => [name.toLowerCase(), String(value).trim()]));
  const { isSouthUp, isEastFirst, metresPerUnit, ...siting } = siteTiff(file, image, band.get('unittype'));
  const raster = await readBand(file, image, layout, Number(band.get('scale') ?? 1), Number(band.get('offset') ?? 0));
  // Reversing the whole grid turns it both ways.
  if (isSouthUp) raster.values.reverse();
  if (isSouthUp !== isEastFirst) mirrorRows(raster);

  const bits = image.getBitsPerSample();
  const couldBeShades = image.getSampleFormat() === UNSIGNED && bits <= 16 && !band.has('scale');
  const isPicture = couldBeShades && !siting.cell && !image.getGeoKeys();
  return {
    format: isPicture ? 'grey TIFF' : 'GeoTIFF',
    ...raster,
    ...siting,
    fullScale: couldBeShades ? (1 << bits) - 1 : undefined,
    metresPerUnit: metresPerUnit ?? (isPicture ? undefined : 1),
  };
}

export async function readTiff(file: HeightFile, size: number): Promise<Decoded> {
  const source = sourceOf(file, openSync(file.path, 'r'), size);
  try {
    return await decode(file, source, size);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = error instanceof RangeError ? 'part of it is missing or invalid' : (error as Error).message;
    return refuse(file, `is truncated or damaged: ${cause.replace(/\.$/, '')}.`);
  } finally {
    await source.close();
  }
}
