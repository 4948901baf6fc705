import { expect, test } from 'vitest';
import { gridOf, HILLS, read } from './height-files.ts';
import { doubleTag, textTag, tiffOf } from './tiff-writer.ts';

const LAYOUTS = [
  ['Int16', 1],
  ['Int16', 2],
  ['Int32', 2],
  ['Float32', 1],
  ['Float32', 3],
  ['Float64', 2],
  ['Float64', 3],
].flatMap(([type, predictor]) => [1, 5, 8, 32_773].map((compression) => ({ type, predictor, compression })));

test.each(LAYOUTS)('$type, predictor $predictor, compression $compression', async (layout) => {
  for (const tile of [undefined, 16]) {
    for (const littleEndian of [true, false]) {
      const map = await read('hills.tif', tiffOf(HILLS, { ...layout, tile, littleEndian }));
      expect(map).toMatchObject({ columns: 37, rows: 23, cell: [30, 30], voids: 0, heights: HILLS.flat() });
    }
  }
});

test('LZW whose table fills, and a big-endian file with a long list of strips', async () => {
  const rough = gridOf(40, 600, (column, row) => (column * 7919 + row * row * 31) % 4001);
  expect((await read('a.tif', tiffOf(rough, { compression: 5, stripRows: 600 }))).heights).toEqual(rough.flat());
  expect((await read('b.tif', tiffOf(rough, { littleEndian: false, stripRows: 1 }))).heights).toEqual(rough.flat());
});

test('nodata and NaN are voids, and embedded statistics are ignored', async () => {
  const tags = {
    42112: textTag('<GDALMetadata><Item name="STATISTICS_MAXIMUM" sample="0">9000</Item></GDALMetadata>'),
    42113: textTag('-88.8'),
  };
  const map = await read('a.tif', tiffOf([[10, -88.8, Number.NaN, 30]], { type: 'Float32', tags }));
  expect(map).toMatchObject({ min: 10, max: 30, mean: 20, voids: 2, notes: '' });
});

test('a usual nodata value is a void even when the tag is lost', async () => {
  const map = await read('a.tif', tiffOf([[10, -32_768, -9999]]));
  expect(map).toMatchObject({ min: 10, voids: 2, notes: expect.stringContaining('2 cells hold a usual nodata') });
});

test.each([
  ['feet', { keys: { 1024: 1, 3072: 2222, 3076: 9002 }, cell: [100, 50] }, [30.48, 15.24]],
  ['survey feet', { keys: { 1024: 1, 3072: 2263, 3076: 9003 }, cell: [3937, 3937], corner: [1e6, 2e5] }, [1200, 1200]],
  // A degree at 60° is 55,800 m east and 111,412 m south.
  ['degrees', { keys: { 1024: 2, 2048: 4326 }, cell: [0.001, 0.001], corner: [10, 60.0115] }, [55.8, 111.412]],
  ['Web Mercator', { keys: { 1024: 1, 3072: 3857 }, cell: [100, 100], corner: [0, 8_400_888] }, [50.126, 50.042]],
  // The sizes below are PROJ's.
  ['Mercator true at 41°', { keys: { 1024: 1, 3072: 3994 }, corner: [6_394_284, -2_826_911] }, [33.69, 33.69]],
  ['polar stereographic', { keys: { 1024: 1, 2048: 4326, 3072: 3413 }, corner: [642_030, -101_481] }, [30.85, 30.85]],
])('cells in %s get their ground size', async (_, options, [east, south]) => {
  const { cell } = await read('a.tif', tiffOf(HILLS, options));
  expect(cell).toEqual([expect.closeTo(east, 2), expect.closeTo(south, 2)]);
});

test('heights follow the vertical unit, the scale and offset, or the flag', async () => {
  const items = '<Item name="SCALE" sample="0">0.5</Item><Item name="OFFSET" sample="0">100</Item>';
  const inFeet = { 1024: 1, 3072: 2222, 3076: 9002 };
  expect((await read('a.tif', tiffOf([[1000]], { keys: { ...inFeet, 4099: 9002 } }))).max).toBeCloseTo(304.8);
  expect((await read('b.tif', tiffOf([[1000]], { tags: { 42112: textTag(items) } }))).max).toBe(600);
  expect((await read('c.tif', tiffOf([[1000]], { keys: inFeet }))).notes).toContain('--height-unit ft');
  expect((await read('d.tif', tiffOf([[1000]], { keys: inFeet }), { heightUnit: 'ft' })).max).toBeCloseTo(304.8);
});

test('a south-up file is turned north-up', async () => {
  const matrix = doubleTag(30, 0, 0, 500_000, 0, 30, 0, 4_000_000, 0, 0, 0, 0, 0, 0, 0, 1);
  for (const options of [{ cell: [30, -30] }, { tags: { 33550: null, 33922: null, 34264: matrix } }]) {
    expect(await read('a.tif', tiffOf(HILLS.toReversed(), options))).toMatchObject({
      cell: [30, 30],
      heights: HILLS.flat(),
    });
  }
});

test('a plain grey TIFF is scaled as a PNG is', async () => {
  const picture = tiffOf([[0, 65_535]], { type: 'Uint16', keys: null });
  await expect(read('a.tif', picture)).rejects.toThrow(/--cell 30m.*--range/);
  expect((await read('a.tif', picture, { cell: [5, 5], range: [100, 200] })).heights).toEqual([100, 200]);
});
