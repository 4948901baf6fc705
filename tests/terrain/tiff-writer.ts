import { deflateSync } from 'node:zlib';

const SAMPLES = {
  Uint8: [1, 1],
  Uint16: [1, 2],
  Int16: [2, 2],
  Int32: [2, 4],
  Float32: [3, 4],
  Float64: [3, 8],
};
const [ASCII, SHORT, LONG, DOUBLE] = [2, 3, 4, 12];
const FIELDS = { [ASCII]: 'Uint8', [SHORT]: 'Uint16', [LONG]: 'Uint32', [DOUBLE]: 'Float64' };

export function pack(type: string, values, littleEndian = true): Buffer {
  const size = Number(type.replace(/\D/g, '')) / 8;
  const view = new DataView(new ArrayBuffer(values.length * size));
  for (const [index, value] of values.entries()) view[`set${type}`](index * size, value, littleEndian);
  return Buffer.from(view.buffer);
}

export function lzw(bytes: Uint8Array): Buffer {
  let [table, width, run, bits] = [new Map(), 9, bytes[0], ''];
  const put = (code) => {
    bits += code.toString(2).padStart(width, '0');
  };
  put(256);
  for (const byte of bytes.subarray(1)) {
    const known = table.get(run * 256 + byte);
    if (known === undefined) {
      put(run);
      table.set(run * 256 + byte, 258 + table.size);
      if (258 + table.size === 4094) {
        put(256);
        [table, width] = [new Map(), 9];
      } else if (258 + table.size === 1 << width) width++;
    }
    run = known ?? byte;
  }
  put(run);
  if (259 + table.size === 1 << width) width++;
  put(257);
  return Buffer.from(bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2)));
}

/** Four bytes at a time: a run where they are alike, and otherwise as they are. */
function packBits(bytes: Uint8Array): Buffer {
  const packed = [];
  for (let at = 0; at < bytes.length; at += 4) {
    const four = [...bytes.subarray(at, at + 4)];
    packed.push(...(four.length === 4 && new Set(four).size === 1 ? [253, four[0]] : [four.length - 1, ...four]));
  }
  return Buffer.from(packed);
}

const COMPRESS = { 5: lzw, 8: deflateSync, 32773: packBits };
const differences = (values) => Array.from(values, (value: number, at) => value - (values[at - 1] ?? 0));

function encodeRow(row, { type, predictor, littleEndian }): Buffer {
  if (predictor === 2 && type === 'Float64') {
    const bits = [...new BigInt64Array(Float64Array.from(row).buffer)];
    return pack(
      'BigInt64',
      bits.map((value, at) => value - (bits[at - 1] ?? 0n)),
      littleEndian,
    );
  }
  if (predictor !== 3) return pack(type, predictor === 2 ? differences(row) : row, littleEndian);
  const bytes = pack(type, row, false);
  const size = bytes.length / row.length;
  return Buffer.from(differences(bytes.map((_, at) => bytes[(at % row.length) * size + Math.floor(at / row.length)])));
}

function assemble(blocks: Buffer[], tags, littleEndian): Buffer {
  const put = (type, ...values) => pack(type, values, littleEndian);
  const entries = Object.entries(tags).filter(([, field]) => field) as [string, [number, number[]]][];
  const start = 8 + Buffer.concat(blocks).length;
  const [directory, spill] = [[put('Uint16', entries.length)], []];
  for (const [tag, [type, values]] of entries) {
    const data = put(FIELDS[type], ...values);
    const offset = start + 6 + 12 * entries.length + Buffer.concat(spill).length;
    directory.push(put('Uint16', tag, type), put('Uint32', values.length));
    directory.push(data.length > 4 ? put('Uint32', offset) : Buffer.concat([data], 4));
    if (data.length > 4) spill.push(data);
  }
  const header = [Buffer.from(littleEndian ? 'II' : 'MM'), put('Uint16', 42), put('Uint32', start)];
  return Buffer.concat([...header, ...blocks, ...directory, put('Uint32', 0), ...spill]);
}

export const textTag = (text) => [ASCII, [...Buffer.from(`${text}\0`)]];
export const longTag = (...values) => [LONG, values];
export const doubleTag = (...values) => [DOUBLE, values];

/** A GeoTIFF of `grid`, a list of rows. By default it is in UTM with 30 m cells. `tags` replace its own. */
export function tiffOf(grid: number[][], options = {}): Buffer {
  const { type = 'Int16', compression = 1, predictor = 1, littleEndian = true, tile, stripRows = 7 } = options as never;
  const { cell = [30, 30], corner = [500_000, 4_000_000], keys = { 1024: 1, 3072: 32_613 } } = options as never;
  const { tags, compress = COMPRESS[compression] ?? ((bytes) => bytes) } = options as never;
  const [columns, rows] = [grid[0].length, grid.length];
  const blocks = [];
  for (let top = 0; top < rows; top += tile ?? stripRows) {
    for (let left = 0; left < columns; left += tile ?? columns) {
      const lines = Array.from({ length: tile ?? Math.min(stripRows, rows - top) }, (_, row) =>
        Array.from({ length: tile ?? columns }, (_, column) => grid[top + row]?.[left + column] ?? 0),
      );
      blocks.push(compress(Buffer.concat(lines.map((line) => encodeRow(line, { type, predictor, littleEndian })))));
    }
  }
  const counts = longTag(...blocks.map(({ length }) => length));
  const offsets = longTag(...blocks.map((_, at) => blocks.slice(0, at).reduce((sum, { length }) => sum + length, 8)));
  const geoKeys = Object.entries(keys ?? {}).flatMap(([key, value]) => [Number(key), 0, 1, value]);
  const own = {
    256: longTag(columns),
    257: longTag(rows),
    258: [SHORT, [8 * SAMPLES[type][1]]],
    259: [SHORT, [compression]],
    262: [SHORT, [1]],
    317: [SHORT, [predictor]],
    339: [SHORT, [SAMPLES[type][0]]],
    ...(tile
      ? { 322: longTag(tile), 323: longTag(tile), 324: offsets, 325: counts }
      : { 273: offsets, 278: longTag(stripRows), 279: counts }),
    33550: keys && doubleTag(...cell, 0),
    33922: keys && doubleTag(0, 0, 0, ...corner, 0),
    34735: keys && [SHORT, [1, 1, 0, geoKeys.length / 4, ...geoKeys]],
  };
  return assemble(blocks, { ...own, ...tags }, littleEndian);
}
