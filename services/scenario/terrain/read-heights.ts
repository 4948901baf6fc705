import { type Format, identify } from './formats/identify.ts';
import {
  type Decoded,
  describeCell,
  type HeightFile,
  type HeightMap,
  HIGHEST,
  LOWEST,
  optionName,
  type Raster,
  refuse,
  type Scale,
} from './height-map.ts';
import { locate } from './metadata/cell-size.ts';
import { type GeoTransform, mergeMetadata } from './metadata/metadata.ts';
import { findSidecar, readAuxXml } from './metadata/sidecars.ts';
import { type VerticalScale, verticalScaleOf } from './metadata/vertical-scale.ts';

/** Loaded when used, so that no file waits for another format's libraries. */
const READERS: Record<Format, () => Promise<(file: HeightFile, size: number) => Promise<Decoded>>> = {
  tiff: async () => (await import('./formats/tiff.ts')).readTiff,
  png: async () => (await import('./formats/png.ts')).readPng,
  ascii: async () => (await import('./formats/ascii-grid.ts')).readAsciiGrid,
  hgt: async () => (await import('./formats/headerless.ts')).readHgt,
  raw: async () => (await import('./formats/headerless.ts')).readRaw,
};

const COMMON_NODATA = new Set([-9999, 32_767, -32_767, -32_768, -99_999]);

/** Tools often lose a file's nodata tag and leave these in its cells. Once scaled, they can also be ordinary heights. */
function isCommonNoData(value: number, metres: number): boolean {
  return (metres < -900 || metres > 9000) && (COMMON_NODATA.has(value) || Math.abs(value) > 1e30);
}

async function addSidecars(file: HeightFile, decoded: Decoded): Promise<Decoded> {
  const path = findSidecar(file.path, '.msk');
  if (path) await (await import('./formats/tiff.ts')).applyMaskFile({ ...file, path }, decoded);
  const metadata = mergeMetadata(decoded.metadata, await readAuxXml(file.path));
  const isExplained =
    metadata.gain ?? metadata.offset ?? metadata.bandUnit ?? (decoded.format === 'grey TIFF' && metadata.system);
  return { ...decoded, metadata, holds: decoded.holds === 'shades' && isExplained ? 'heights' : decoded.holds };
}

function turnNorthUp(file: HeightFile, { columns, rows, values }: Raster, transform: GeoTransform): void {
  const [, xByColumn, xByRow, , yByColumn, yByRow] = transform;
  if (xByRow !== 0 || yByColumn !== 0) file.reporter.note('is a rotated grid, so the top of the world is not north.');
  // Reversing the whole grid turns it both ways.
  if (yByRow > 0) values.reverse();
  if (yByRow > 0 === xByColumn < 0) return;
  for (let row = 0; row < rows; row++) values.subarray(row * columns, (row + 1) * columns).reverse();
}

function checkScaleApplies(file: HeightFile, { format, holds, fullScale }: Decoded): void {
  const isColour = holds === 'colours';
  const applies: Record<keyof Scale, boolean> = {
    cell: true,
    range: fullScale !== undefined,
    encoding: isColour,
    heightUnit: !file.scale.range && (holds === 'heights' || format === 'grey TIFF'),
    columns: format === 'RAW',
  };
  for (const key of Object.keys(applies) as (keyof Scale)[]) {
    if (file.scale[key] === undefined || applies[key]) continue;
    const fix = isColour ? `Its colours take ${optionName(file, 'encoding')}.` : 'Leave it out.';
    refuse(file, `${optionName(file, key)} does not apply to this ${format} file. ${fix}`);
  }
}

/** Names everything that is missing at once, so that one more try is enough. */
function askForScale(file: HeightFile, decoded: Decoded, lacksCell: boolean, lacksHeights: boolean): never {
  const heights =
    decoded.holds === 'colours'
      ? `${optionName(file, 'encoding', 'terrain-rgb')} or ${optionName(file, 'encoding', 'terrarium')}, unless it is only a picture`
      : `the heights of raw 0 and ${decoded.fullScale}, such as ${optionName(file, 'range', '428m..1642m')}`;
  const needs = [
    lacksCell && `the size of a cell, such as ${optionName(file, 'cell', '30m')}`,
    lacksHeights && heights,
  ];
  return refuse(file, `does not carry its scale. Give ${needs.filter(Boolean).join(', and ')}.`);
}

/** Turns the values into metres in place. Any statistics in the file are ignored: they are often stale. */
function measure(file: HeightFile, { values, holds, metadata }: Decoded, [gain, base]: VerticalScale) {
  const holdsHeights = holds === 'heights' && !file.scale.range;
  const noData = Math.fround(metadata.noData ?? Number.NaN) * (holds === 'colours' ? 0x01_01_01 : 1);
  let [min, max, sum, voids, undeclared] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0, 0, 0];
  for (let index = 0; index < values.length; index++) {
    const metres = values[index] === noData ? Number.NaN : values[index] * gain + base;
    const isUndeclared = holdsHeights && isCommonNoData(values[index], metres);
    const height = isUndeclared ? Number.NaN : metres;
    values[index] = height;
    if (isUndeclared) undeclared++;
    if (Number.isNaN(height)) voids++;
    else {
      min = Math.min(min, height);
      max = Math.max(max, height);
      sum += height;
    }
  }
  if (undeclared > 0) file.reporter.note(`${undeclared} cells hold a usual nodata value, and are taken as voids.`);
  if (voids === values.length) refuse(file, 'has no heights: every cell is a void.');
  return { min, max, mean: sum / (values.length - voids), voids };
}

function checkPlausible(file: HeightFile, { fullScale }: Decoded, min: number, max: number): void {
  if (min >= LOWEST && max <= HIGHEST) return;
  const other = file.scale.encoding === 'terrarium' ? 'terrain-rgb' : 'terrarium';
  const units = fullScale ? optionName(file, 'range', '428m..1642m') : optionName(file, 'heightUnit', 'ft');
  const fix = file.scale.encoding
    ? `Try ${optionName(file, 'encoding', other)}.`
    : `Check its nodata value, or if they are not metres give ${units}.`;
  refuse(file, `its heights run from ${Math.round(min)} to ${Math.round(max)} m, which no land does. ${fix}`);
}

/** A height file of any format, in metres, with its voids left as they are. */
export async function readHeights(file: HeightFile): Promise<HeightMap> {
  const { format, size } = await identify(file);
  const decoded = await addSidecars(file, await (await READERS[format]())(file, size));
  const { columns, rows, values, metadata } = decoded;
  checkScaleApplies(file, decoded);
  const { cell: ownCell, latitude, isOnEarth } = locate(file, decoded, metadata);
  const cell = file.scale.cell ?? ownCell;
  const vertical = verticalScaleOf(file, decoded);
  if (!cell || !vertical) askForScale(file, decoded, !cell, !vertical);
  if (ownCell && describeCell(ownCell) !== describeCell(cell)) {
    file.reporter.note(`${optionName(file, 'cell')} replaces its own cell size of ${describeCell(ownCell)}.`);
  }
  if (metadata.transform) turnNorthUp(file, decoded, metadata.transform);
  const statistics = measure(file, decoded, vertical);
  checkPlausible(file, decoded, statistics.min, statistics.max);
  const location = { cell, latitude, isOnEarth: isOnEarth ?? decoded.isOnEarth };
  return { format: decoded.format, columns, rows, values, ...location, ...statistics };
}
