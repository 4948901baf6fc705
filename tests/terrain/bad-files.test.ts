import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../services/input-error.ts';
import { readHeights } from '../../services/scenario/terrain/read-heights.ts';
import { scratch } from '../support/built.ts';
import { asciiOf, GDAL_FILES, gridOf, HILLS, pngOf, quietFile, read } from './height-files.ts';
import { longTag, lzw, tiffOf } from './tiff-writer.ts';

const cell = [30, 30];
const ascii = asciiOf(HILLS);
const grey = pngOf(HILLS, { depth: 16 });
const colour = pngOf([[[131, 232, 128]]]);
const claiming = (side, compression) =>
  tiffOf(HILLS, { compression, stripRows: 23, tags: { 256: longTag(side), 257: longTag(side), 278: longTag(side) } });
const bomb = (compression, squeeze) => tiffOf(HILLS, { compression, compress: () => squeeze(Buffer.alloc(100_000)) });

test.each([
  ['missing.tif', undefined, /there is no such file/],
  ['empty.asc', '', /is empty/],
  ['notes.doc', 'hello', /not in a known height format/],
  ['text.tif', 'hello', /is not a TIFF image/],
  ['png.tif', grey, /is a PNG image, but is named as a TIFF image.*\.png/],
  ['tiff.r16', tiffOf(HILLS), /is a TIFF image, but/],
  ['ascii.hgt', ascii, /is an ESRI ASCII grid, but/],
  ['zip.hgt', Buffer.from('504b03040000', 'hex'), /ZIP archive/],
  ['gzip.asc', gzipSync(ascii), /gzip/],
  ['page.tif', '<!DOCTYPE html><title>Sign in</title>', /web page/],
  ['cut.tif', tiffOf(HILLS).subarray(0, 900), /is truncated/],
  ['beyond.tif', tiffOf(HILLS, { stripRows: 23, tags: { 279: longTag(99_999) } }), /is truncated.*runs to 100007/],
  ['huge.tif', claiming(200_000, 8), /too large: 200000 by 200000/],
  ['hollow.tif', claiming(10_000, 8), /too little data for the 10000 by 10000/],
  ['deflate-bomb.tif', bomb(8, deflateSync), /unpacks to more/],
  ['lzw-bomb.tif', bomb(5, lzw), /unpacks to more/],
  ['zstd.tif', tiffOf(HILLS, { compression: 50_000 }), /Zstandard data is invalid/],
  // One frame that repeats a byte 100,000 times.
  ['zstd-bomb.tif', bomb(50_000, () => Buffer.from('28b52ffd005803350c00', 'hex')), /unpacks to more/],
  ['lerc.tif', tiffOf(HILLS, { compression: 34_887 }), /LERC data is invalid/],
  ['lzma.tif', tiffOf(HILLS, { compression: 34_925 }), /LZMA.*gdal_translate/],
  ['cut.png', grey.subarray(0, 400), /is truncated/],
  ['huge.png', pngOf([[1]], { size: [100_000, 100_000] }), /too large/],
  ['hollow.png', pngOf([[1]], { size: [10_000, 10_000] }), /is truncated: it unpacks to less/],
  ['bomb.png', pngOf(gridOf(900, 900, Math.min), { size: [2, 2] }), /unpacks to more/],
  ['cut.asc', ascii.slice(0, -200), /is truncated: it has \d+ heights.*851/],
  ['long.asc', `${ascii}1 2 3\n`, /:30: there are too many heights/],
  ['huge.asc', ascii.replace('37', '99999999'), /too large/],
  ['hollow.asc', ascii.replace('37', '5000000'), /is truncated: it is too short/],
  ['word.asc', ascii.replace(' 311 ', ' 3l1 '), /:7: "3l1" is not a number/],
  ['no-rows.asc', ascii.replace('nrows 23\n', ''), /has no nrows/],
  ['no-cell.asc', ascii.replace('cellsize 30\n', ''), /Give the size of a cell, such as --cell 30m\./],
  ['void.asc', asciiOf([[-9999]]), /every cell is a void/],
  ['N44W072.hgt', Buffer.alloc(100_000), /is truncated or is not an SRTM tile/],
  ['tile.hgt', Buffer.alloc(2 * 1201 * 1201), /gives no latitude.*--cell/],
  ['odd.r16', Buffer.alloc(7), /odd number of bytes/],
  ['cut.r16', Buffer.alloc(30), /is truncated or is not square.*--columns/],
])('%s is refused by name and cause', async (name, content, cause) => {
  const error = await read(name, content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(name);
  expect(error.message).toMatch(cause);
});

test.each([
  ['a.png', {}, /--cell 30m, and the heights of raw 0 and 65535, such as --range/, grey],
  ['a.png', { cell }, /Give the heights of raw 0 and 65535, such as --range/, grey],
  ['a.png', { range: [0, 1] }, /Give the size of a cell, such as --cell 30m\./, grey],
  ['a.png', { cell, encoding: 'terrarium' }, /--encoding does not apply/, grey],
  ['a.png', { cell }, /Give --encoding terrain-rgb or --encoding terrarium/, colour],
  ['a.png', { cell, range: [0, 1] }, /--range does not apply.*--encoding/, colour],
  ['a.png', { cell, encoding: 'terrain-rgb' }, /which no land does. Try --encoding terrarium/, colour],
  ['a.r16', {}, /--cell.*--range/, Buffer.alloc(8)],
  ['a.asc', { range: [0, 1] }, /--range does not apply/, ascii],
])('%s with the scale %j is told %s', async (name, scale, fix, content) => {
  await expect(read(name, content, scale)).rejects.toThrow(fix);
});

test.each([
  ['a.tif', {}, tiffOf(HILLS, { compression: 5, predictor: 2, tile: 16 })],
  ['b.tif', {}, tiffOf([[1, 2]], { compression: 8, type: 'Float32', predictor: 3 })],
  ['a.png', { cell, range: [0, 1] }, pngOf([[1, 2]])],
  ...['zstd.tif', 'lerc_voids.tif', 'mask_band.tif'].map((name) => [name, {}, readFileSync(join(GDAL_FILES, name))]),
])('%s with any byte changed is read or refused, and never crashes', async (name, scale, whole) => {
  const write = scratch();
  const change = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), async (at, byte) => {
    const file = quietFile(write(name, whole.with(at, byte)), scale);
    const map = await readHeights(file).catch((error) => void expect(error).toBeInstanceOf(InputError));
    if (map) expect(map.values.length).toBe(map.columns * map.rows);
  });
  await fc.assert(change, { numRuns: 200, seed: 1 });
});
