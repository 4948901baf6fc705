import { describe, expect, test } from 'vitest';
import { parseCell, parseRange } from '../../services/scenario/terrain/lengths.ts';
import { readHeights } from '../../services/scenario/terrain/read-heights.ts';
import { scratch } from '../support/built.ts';
import { asciiOf, HILLS, pngOf, quietFile, read } from './height-files.ts';
import { pack } from './tiff-writer.ts';

const cell = [30, 30];

describe('an ESRI ASCII grid', () => {
  const clean = asciiOf(HILLS);
  const [header, body] = clean.split('-9999\n');

  test.each(
    Object.entries({
      'nothing odd': clean,
      CRLF: clean.replaceAll('\n', '\r\n'),
      'a BOM': `\ufeff${clean}`,
      'UTF-16': Buffer.from(`\ufeff${clean}`, 'utf16le'),
      tabs: clean.replaceAll(' ', '\t'),
      'blank lines': `\n${clean.replaceAll('\n', '\n \n')}`,
      'upper case': clean.toUpperCase(),
      'a centre origin': clean.replaceAll('corner', 'center'),
      'another order and no nodata': `${header.split('\n').slice(0, 5).reverse().join('\n')}\n${body}`,
      'wrapped rows': `${header}-9999\n${body.replaceAll('\n', ' ').replace(/((\S+ ){10})/g, '$1\n')}`,
      'decimal commas': clean.replace(/\d+/g, '$&,0'),
    }),
  )('reads the same with %s', async (_, content) => {
    expect(await read('HILLS.ASC', content)).toMatchObject({ columns: 37, rows: 23, cell, heights: HILLS.flat() });
  });

  test('has voids, and cells that are not square', async () => {
    const map = await read('a.txt', asciiOf([['nan', 4, '-9999.0', 8]], 'xllcorner 0\nyllcorner 0\ndx 10\ndy 20'));
    expect(map).toMatchObject({ cell: [10, 20], voids: 2, min: 4, max: 8, mean: 6 });
  });

  test('is in degrees only if its coordinates say so', async () => {
    const degrees = await read('a.asc', asciiOf(HILLS, 'xllcenter 10\nyllcenter 59.989\ncellsize 0.001'));
    expect(degrees.cell).toEqual([expect.closeTo(55.8, 2), expect.closeTo(111.412, 2)]);
    expect(degrees.notes).toContain('taken as degrees');
    expect((await read('b.asc', asciiOf(HILLS, 'xllcorner 0\nyllcorner 0\ncellsize 0.5'))).cell).toEqual([0.5, 0.5]);
  });

  test('takes its unit from a .prj file', async () => {
    const write = scratch();
    write('a.prj', 'PROJCS["Plane",GEOGCS["NAD83",UNIT["Degree",0.01745]],UNIT["Foot",0.3048]]');
    expect((await readHeights(quietFile(write('a.asc', clean)))).cell[0]).toBeCloseTo(9.144);
  });
});

test.each([
  ['N59E010.hgt', 1201, 47.2],
  ['s60w070.HGT', 3601, 15.73],
])('the SRTM tile %s takes its latitude from its name', async (name, side, east) => {
  const bytes = Buffer.alloc(2 * side * side);
  pack('Int16', [-12, -32_768, 1500], false).copy(bytes, 2 * side);
  const { values, ...map } = await readHeights(quietFile(scratch()(name, bytes)));
  expect(map).toMatchObject({ columns: side, rows: side, min: -12, max: 1500, voids: 1 });
  expect(map.cell).toEqual([expect.closeTo(east, 1), expect.closeTo(111_404 / (side - 1), 1)]);
  expect(values[side + 2]).toBe(1500);
});

test.each([
  ['8-bit grey', pngOf([[0, 51, 255]])],
  ['16-bit grey', pngOf([[0, 13_107, 65_535]], { depth: 16 })],
  ['4-bit grey', pngOf([[0x03, 0xf0]], { depth: 4, size: [3, 1] })],
  ['grey saved as RGB', pngOf([[0, 51, 255].map((grey) => [grey, grey, grey])])],
  ['a palette of greys', pngOf([[2, 0, 1]], { palette: [51, 255, 0].map((grey) => [grey, grey, grey]) })],
])('a PNG in %s is scaled by its range', async (_, content) => {
  expect((await read('A.PNG', content, { cell, range: [100, 600] })).heights).toEqual([100, 200, 600]);
});

test.each([
  ['terrain-rgb', [1, 173, 181], 1000.5],
  ['terrarium', [131, 232, 128], 1000.5],
])('a %s PNG is decoded, and its transparent pixels are voids', async (encoding, colour, metres) => {
  const pixels = [255, 0].map((alpha) => [...colour, alpha]);
  expect((await read('a.png', pngOf([pixels]), { cell, encoding })).heights).toEqual([metres, Number.NaN]);
});

test('a RAW file is square unless its width is given', async () => {
  const bytes = pack('Uint16', [0, 13_107, 65_535, 0]);
  const scale = { cell, range: [100, 600] };
  expect(await read('a.r16', bytes, scale)).toMatchObject({ columns: 2, rows: 2, heights: [100, 200, 600, 100] });
  expect(await read('a.RAW', bytes, { ...scale, columns: 4 })).toMatchObject({ columns: 4, rows: 1 });
});

test('a bare length in a scale is in feet, but not beside one in metres', () => {
  expect([parseCell(100), parseCell('66mx93m'), parseCell('0m')]).toEqual([[30.48, 30.48], [66, 93], undefined]);
  expect(['-10m..1.5m', '0..500m', '0..1000', '428..1642m', '9m..1m'].map(parseRange)).toEqual([
    [-10, 1.5],
    [0, 500],
    [0, 304.8],
    undefined,
    undefined,
  ]);
});
