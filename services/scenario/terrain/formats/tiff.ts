import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { InputError } from '../../../input-error.ts';
import { type Decoded, type HeightFile, type Raster, refuse } from '../height-map.ts';
import { scanBand } from './tiff-bands.ts';
import { readLayout, type TiffLayout } from './tiff-layout.ts';
import { readTiffMetadata } from './tiff-metadata.ts';

type Source = Parameters<typeof GeoTIFF.fromSource>[0];

/** geotiff asks for more than it needs when it reads a header. */
const READ_AHEAD = 8192;
const UNSIGNED = 1;
/** The NewSubfileType of a mask at full size. */
const MASK = 4;
/** Room for any pyramid of overviews. A damaged list of images can be a loop. */
const MAX_IMAGES = 64;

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

/** Opens the file for `read`, and words whatever goes wrong in it. */
async function withTiff<T>(file: HeightFile, read: (tiff: GeoTIFF, size: number) => Promise<T>): Promise<T> {
  const descriptor = openSync(file.path, 'r');
  const { size } = fstatSync(descriptor);
  const source = sourceOf(file, descriptor, size);
  try {
    const tiff = await GeoTIFF.fromSource(source);
    // Tags that geotiff loads later are read as little-endian, whatever the file is.
    tiff.parser.eager = true;
    return await read(tiff, size);
  } catch (error) {
    if (error instanceof InputError) throw error;
    // The LERC decoder throws text.
    const message = error instanceof Error ? error.message : String(error);
    const cause = error instanceof RangeError ? 'part of it is missing or invalid' : message;
    return refuse(file, `is truncated or damaged: ${cause.replace(/\.$/, '')}.`);
  } finally {
    await source.close();
  }
}

/** Makes a void of each cell where this band is 0. */
async function applyMask(file: HeightFile, image: GeoTIFFImage, size: number, band: number, raster: Raster) {
  const { columns, rows, values } = raster;
  if (image.getWidth() !== columns || image.getHeight() !== rows) {
    refuse(
      file,
      `its mask is ${image.getWidth()} by ${image.getHeight()} cells, and the heights ${columns} by ${rows}.`,
    );
  }
  await scanBand(file, image, await readLayout(file, image, size), band, (cell, opacity) => {
    if (!(opacity > 0)) values[cell] = Number.NaN;
  });
}

async function findMask(tiff: GeoTIFF): Promise<GeoTIFFImage | undefined> {
  for (let index = 0; index < MAX_IMAGES; index++) {
    const image = await tiff.getImage(index);
    const tags = image.getFileDirectory();
    if (index > 0 && tags.getValue('NewSubfileType') === MASK) return image;
    if (tags.nextIFDByteOffset === 0) break;
  }
  return undefined;
}

/** The first band, or the first three as 24-bit colours. A colour is a void only if all three are. */
async function readValues(file: HeightFile, image: GeoTIFFImage, layout: TiffLayout, isColour: boolean) {
  const values = new Float32Array(image.getWidth() * image.getHeight());
  const voidValue = voidValueOf(image) * (isColour ? 0x01_01_01 : 1);
  for (const [band, weight] of (isColour ? [0x01_00_00, 0x01_00, 1] : [1]).entries()) {
    await scanBand(file, image, layout, band, (cell, sample) => {
      const value = values[cell] + sample * weight;
      values[cell] = weight === 1 && value === voidValue ? Number.NaN : value;
    });
  }
  return values;
}

export function readTiff(file: HeightFile): Promise<Decoded> {
  return withTiff(file, async (tiff, size) => {
    const image = await tiff.getImage();
    const layout = await readLayout(file, image, size);
    const metadata = await readTiffMetadata(file, image);
    const [bands, bits] = [image.getSamplesPerPixel(), image.getBitsPerSample()];
    const hasAlpha = bands > 1 && Array.from<number>(image.getFileDirectory().getValue('ExtraSamples') ?? []).at(-1);
    const isColour = bands >= 3 && bits === 8;
    if (!isColour && bands > (hasAlpha ? 2 : 1))
      file.reporter.note(`has ${bands} bands. The first is taken as the heights.`);

    const values = await readValues(file, image, layout, isColour);
    const raster = { columns: image.getWidth(), rows: image.getHeight(), values };
    if (hasAlpha) await applyMask(file, image, size, bands - 1, raster);
    const mask = await findMask(tiff);
    if (mask) await applyMask(file, mask, size, 0, raster);

    if (isColour) return { format: 'colour TIFF', holds: 'colours', ...raster, metadata, isOnEarth: true };
    const fullScale = image.getSampleFormat() === UNSIGNED && bits <= 16 ? (1 << bits) - 1 : undefined;
    const isPicture = fullScale && !metadata.transform && !image.getGeoKeys();
    return {
      format: isPicture ? 'grey TIFF' : 'GeoTIFF',
      holds: isPicture ? 'shades' : 'heights',
      ...raster,
      metadata,
      fullScale,
    };
  });
}

/** GDAL keeps a mask that is not inside the grid's own file in a TIFF beside it. */
export function applyMaskFile(file: HeightFile, raster: Raster): Promise<void> {
  return withTiff(file, async (tiff, size) => applyMask(file, await tiff.getImage(), size, 0, raster));
}
