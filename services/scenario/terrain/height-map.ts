import { InputError } from '../../input-error.ts';
import type { Metadata } from './metadata/metadata.ts';
import type { Reporter } from './reporter.ts';

/** Room for a USGS tile of 1/3 arc-second, 10,812 cells a side. */
export const MAX_CELLS = 128_000_000;
export const METRES_PER_FOOT = 0.3048;
/** In metres: room for the deepest trench, and for the highest mountain on Mars. */
export const LOWEST = -12_000;
export const HIGHEST = 22_000;

export const ENCODINGS = ['terrain-rgb', 'terrarium'] as const;
export const HEIGHT_UNITS = ['m', 'ft'] as const;

/** East, then south. */
export type CellSize = [number, number];

/** What the user says about a file. Lengths are in metres. */
export interface Scale {
  cell?: CellSize;
  range?: [number, number];
  encoding?: (typeof ENCODINGS)[number];
  heightUnit?: (typeof HEIGHT_UNITS)[number];
  columns?: number;
}

export interface Raster {
  columns: number;
  rows: number;
  /** Row by row from the north-west. NaN is a void. */
  values: Float32Array;
}

/** Where a file says that its cells are. */
export interface Location {
  cell?: CellSize;
  latitude?: number;
  /** It shows a real place, so that a height of 0 is sea level. */
  isOnEarth?: boolean;
}

/** What a format's reader finds, before the user's scale is applied. */
export interface Decoded extends Raster {
  format: string;
  /** Shades need `range` to scale them, and 24-bit colours need `encoding`. */
  holds: 'heights' | 'shades' | 'colours';
  metadata: Metadata;
  /** Set if the values could be shades from 0 to this. */
  fullScale?: number;
  /** Set if the format is only used for real places. */
  isOnEarth?: boolean;
}

/** Heights in metres. */
export interface HeightMap extends Raster, Location {
  format: string;
  cell: CellSize;
  /** These three leave the voids out. */
  min: number;
  max: number;
  mean: number;
  voids: number;
}

/** A file being read, and how to talk to the user about it. */
export interface HeightFile {
  path: string;
  scale: Scale;
  /** Whether the scale comes from a command's flags or a scenario's keys, which decides how a fix is worded. */
  givenBy: 'flags' | 'keys';
  reporter: Reporter;
}

export function refuse({ path }: { path: string }, cause: string): never {
  throw new InputError(`${path}: ${cause}`);
}

/** A flag or a key as the user would write it. */
export function optionName({ givenBy }: HeightFile, key: keyof Scale, example?: string): string {
  const name = givenBy === 'keys' ? key : `--${key.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`;
  if (givenBy === 'flags') return example ? `${name} ${example}` : name;
  return example ? `"${name}: ${example}"` : `"${name}"`;
}

/** Call it on the size in a header, before allocating. */
export function checkSize(file: { path: string }, columns: number, rows: number): void {
  if (![columns, rows].every((side) => Number.isInteger(side) && side > 0)) {
    refuse(file, `is damaged: its header gives a size of ${columns} by ${rows} cells.`);
  }
  if (columns * rows > MAX_CELLS) {
    const limit = MAX_CELLS.toLocaleString('en-US');
    refuse(file, `is too large: ${columns} by ${rows} cells, and the limit is ${limit}. Crop or resample it.`);
  }
}

/** Fills a grid row by row, and reports its progress. */
export function readRaster(file: HeightFile, columns: number, rows: number, valueAt: (cell: number) => number): Raster {
  const values = new Float32Array(columns * rows);
  for (let cell = 0; cell < values.length; ) {
    for (const end = cell + columns; cell < end; cell++) values[cell] = valueAt(cell);
    file.reporter.progress('reading', cell, values.length);
  }
  return { columns, rows, values };
}

export function describeCell(cell: CellSize): string {
  return `${cell.map((side) => Number(side.toFixed(2))).join(' by ')} m`;
}
