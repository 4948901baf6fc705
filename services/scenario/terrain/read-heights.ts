import { type Format, identify } from './formats/identify.ts';
import {
  type CellSize,
  type Decoded,
  type HeightFile,
  type HeightMap,
  METRES_PER_FOOT,
  refuse,
  type Scale,
  spell,
} from './height-map.ts';

/** Loaded when used, so that commands with no height file never pay for the image libraries. */
const READERS: Record<Format, () => Promise<(file: HeightFile, size: number) => Promise<Decoded>>> = {
  tiff: async () => (await import('./formats/tiff.ts')).readTiff,
  png: async () => (await import('./formats/png.ts')).readPng,
  ascii: async () => (await import('./formats/ascii-grid.ts')).readAsciiGrid,
  hgt: async () => (await import('./formats/headerless.ts')).readHgt,
  raw: async () => (await import('./formats/headerless.ts')).readRaw,
};

/** In metres: room for the deepest trench, and for the highest mountain on Mars. */
export const LOWEST = -12_000;
export const HIGHEST = 22_000;

/** Metres for each step of a 24-bit colour, and for black. */
const COLOUR_SCALES = { 'terrain-rgb': [0.1, -10_000], terrarium: [1 / 256, -32_768] } as const;

/** Tools often lose a file's nodata tag and leave these in its cells. */
function isUsualVoid(value: number): boolean {
  if (value > -9999) return value === 32_767 || value > 1e30;
  return value === -9999 || value === -32_767 || value === -32_768 || value === -99_999 || value < -1e30;
}

function checkScaleApplies(file: HeightFile, { format, isColour, fullScale, metresPerUnit }: Decoded): void {
  const applies: Record<keyof Scale, boolean> = {
    cell: true,
    range: fullScale !== undefined,
    encoding: isColour === true,
    heightUnit: !file.scale.range && (metresPerUnit !== undefined || format === 'grey TIFF'),
    columns: format === 'RAW',
  };
  for (const key of Object.keys(applies) as (keyof Scale)[]) {
    if (file.scale[key] === undefined || applies[key]) continue;
    const fix = isColour ? `Its colours take ${spell(file, 'encoding')}.` : 'Leave it out.';
    refuse(file, `${spell(file, key)} does not apply to this ${format} file. ${fix}`);
  }
}

/** Metres for each unit of a value, and for 0. */
function verticalScaleOf({ range, encoding, heightUnit }: Scale, { fullScale, metresPerUnit }: Decoded) {
  if (encoding) return COLOUR_SCALES[encoding];
  if (range && fullScale) return [(range[1] - range[0]) / fullScale, range[0]];
  if (heightUnit) return [heightUnit === 'ft' ? METRES_PER_FOOT : 1, 0];
  return metresPerUnit === undefined ? undefined : [metresPerUnit, 0];
}

/** Names everything that is missing at once, so that one more try is enough. */
function askForScale(file: HeightFile, decoded: Decoded, lacksCell: boolean, lacksHeights: boolean): never {
  const heights = decoded.isColour
    ? `${spell(file, 'encoding', 'terrain-rgb')} or ${spell(file, 'encoding', 'terrarium')}`
    : `the heights of raw 0 and ${decoded.fullScale}, such as ${spell(file, 'range', '428m..1642m')}`;
  const needs = [lacksCell && `the size of a cell, such as ${spell(file, 'cell', '30m')}`, lacksHeights && heights];
  return refuse(file, `does not carry its scale. Give ${needs.filter(Boolean).join(', and ')}.`);
}

/** Turns the values into metres in place. Any statistics in the file are ignored: they are often stale. */
function measure(file: HeightFile, { values, metresPerUnit }: Decoded, gain: number, base: number) {
  const holdsHeights = metresPerUnit !== undefined && !file.scale.range;
  let [min, max, sum, voids, undeclared] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 0, 0, 0];
  for (let index = 0; index < values.length; index++) {
    const isUndeclared = holdsHeights && isUsualVoid(values[index]);
    const height = isUndeclared ? Number.NaN : values[index] * gain + base;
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
  const units = fullScale ? spell(file, 'range', '428m..1642m') : spell(file, 'heightUnit', 'ft');
  const fix = file.scale.encoding
    ? `Try ${spell(file, 'encoding', other)}.`
    : `Check its nodata value, or if they are not metres give ${units}.`;
  refuse(file, `its heights run from ${Math.round(min)} to ${Math.round(max)} m, which no land does. ${fix}`);
}

export function describeCell(cell: CellSize): string {
  return `${cell.map((side) => Number(side.toFixed(2))).join(' by ')} m`;
}

/** A height file of any format, in metres, with its voids left as they are. */
export async function readHeights(file: HeightFile): Promise<HeightMap> {
  const { format, size } = await identify(file);
  const decoded = await (await READERS[format]())(file, size);
  checkScaleApplies(file, decoded);
  const cell = file.scale.cell ?? decoded.cell;
  const vertical = verticalScaleOf(file.scale, decoded);
  if (!cell || !vertical) askForScale(file, decoded, !cell, !vertical);
  if (decoded.cell && describeCell(decoded.cell) !== describeCell(cell)) {
    file.reporter.note(`${spell(file, 'cell')} replaces its own cell size of ${describeCell(decoded.cell)}.`);
  }
  const figures = measure(file, decoded, vertical[0], vertical[1]);
  checkPlausible(file, decoded, figures.min, figures.max);
  const { columns, rows, values, latitude, isOnEarth } = decoded;
  return { format: decoded.format, columns, rows, values, cell, latitude, isOnEarth, ...figures };
}
