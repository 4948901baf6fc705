import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { readHeights } from '../../services/scenario/terrain/read-heights.ts';
import { scratch } from '../support/built.ts';
import { pack } from './tiff-writer.ts';

/** Small made-up grids, written with GDAL 3.6.2. truth.json has what GDAL reads from each, in metres. */
export const GDAL_FILES = join(import.meta.dirname, 'gdal-files');

export const gridOf = (columns, rows, valueAt) =>
  Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => valueAt(column, row)));

/** Uneven enough that any slip of a row, a column or a byte shows. */
export const HILLS = gridOf(37, 23, (column, row) => 300 + 11 * column - 29 * row + ((column * column * row) % 53));

export function asciiOf(grid, place = 'xllcorner 500000\nyllcorner 4000000\ncellsize 30') {
  const rows = grid.map((row) => row.join(' ')).join('\n');
  return `ncols ${grid[0].length}\nnrows ${grid.length}\n${place}\nNODATA_value -9999\n${rows}\n`;
}

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([pack('Uint32', [data.length], false), body, pack('Uint32', [crc32(body)], false)]);
}

/** Each pixel of `grid` is a grey or a list of channels. `size` is what the header claims. */
export function pngOf(grid, { depth = 8, size = [grid[0].length, grid.length], palette = undefined } = {}) {
  const colourType = palette ? 3 : [0, 0, 4, 2, 6][grid[0][0].length ?? 1];
  const lines = grid.flatMap((row) => [Buffer.of(0), pack(`Uint${Math.max(8, depth)}`, row.flat(), false)]);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([pack('Uint32', size, false), Buffer.of(depth, colourType, 0, 0, 0)])),
    ...(palette ? [chunk('PLTE', Buffer.from(palette.flat()))] : []),
    chunk('IDAT', deflateSync(Buffer.concat(lines))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Keeps what an import would have told the user. */
export function quietFile(path, scale = {}) {
  const notes = [];
  return {
    path,
    scale,
    givenBy: 'flags' as const,
    notes,
    reporter: { note: (text) => notes.push(text), progress() {} },
  };
}

export async function read(name, content, scale = {}) {
  const file = quietFile(scratch()(name, content), scale);
  const map = await readHeights(file);
  return { ...map, heights: [...map.values], notes: file.notes.join('\n') };
}
