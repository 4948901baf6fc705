/** The formats that are nothing but 16-bit samples, whose shape must come from the file's length. */

import { basename } from 'node:path';
import { readBytes } from '../../input/text-file.ts';
import { checkSize, type Decoded, type HeightFile, optionName, readRaster, refuse } from '../height-map.ts';
import type { Metadata } from '../metadata/metadata.ts';

/** 3 and 1 arc-second. */
const SRTM_SIDES = [1201, 3601];
const SRTM_VOID = -32_768;

async function readSamples(file: HeightFile, columns: number, rows: number): Promise<DataView> {
  checkSize(file, columns, rows);
  const bytes = await readBytes(file.path, 2 * columns * rows);
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** A tile is named for the centre of its south-west cell. Its longitude makes no difference to its cells. */
function metadataOfTile(path: string, side: number): Metadata {
  const [, hemisphere, degrees] = /([NS])(\d\d)_?[EW]\d{3}/i.exec(basename(path)) ?? [];
  const north = (hemisphere?.toUpperCase() === 'S' ? -1 : 1) * Number(degrees) + 1;
  if (!(Math.abs(north - 0.5) < 90)) return {};
  const step = 1 / (side - 1);
  return { transform: [0, step, 0, north + step / 2, 0, -step], system: { isGeographic: true, unit: 1 } };
}

export async function readHgt(file: HeightFile, size: number): Promise<Decoded> {
  const side = SRTM_SIDES.find((candidate) => 2 * candidate * candidate === size);
  if (!side) {
    const sizes = SRTM_SIDES.map((candidate) => 2 * candidate * candidate).join(' or ');
    refuse(file, `is truncated or is not an SRTM tile: it has ${size} bytes, and a tile has ${sizes}.`);
  }
  const metadata = metadataOfTile(file.path, side);
  if (!metadata.transform && !file.scale.cell) {
    refuse(file, `its name gives no latitude. Name it like N44W072.hgt, or give ${optionName(file, 'cell', '90m')}.`);
  }
  const view = await readSamples(file, side, side);
  const raster = readRaster(file, side, side, (cell) => {
    const sample = view.getInt16(2 * cell);
    return sample === SRTM_VOID ? Number.NaN : sample;
  });
  return { format: 'SRTM', ...raster, holds: 'heights', metadata, isOnEarth: true };
}

export async function readRaw(file: HeightFile, size: number): Promise<Decoded> {
  if (size % 2 === 1) refuse(file, `is truncated or is not 16-bit: it has an odd number of bytes, ${size}.`);
  const columns = file.scale.columns ?? Math.sqrt(size / 2);
  const rows = size / 2 / columns;
  const option = optionName(file, 'columns');
  if (!Number.isInteger(columns)) {
    const fix = `If it is whole, give its width in cells with ${option}.`;
    refuse(file, `is truncated or is not square: it has ${size / 2} samples of 16 bits. ${fix}`);
  }
  if (!Number.isInteger(rows))
    refuse(file, `is truncated, or ${option} is wrong: ${size / 2} samples make no rows of ${columns}.`);
  const view = await readSamples(file, columns, rows);
  const raster = readRaster(file, columns, rows, (cell) => view.getUint16(2 * cell, true));
  return { format: 'RAW', ...raster, holds: 'shades', metadata: {}, fullScale: 0xffff };
}
