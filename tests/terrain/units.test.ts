import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readHeights } from '../../services/scenario/terrain/read-heights.ts';
import { scratch } from '../support/built.ts';
import { asciiOf, GDAL_FILES, quietFile, read } from './height-files.ts';
import { doubleTag, textTag, tiffOf } from './tiff-writer.ts';

const TRUTH = JSON.parse(readFileSync(join(GDAL_FILES, 'truth.json'), 'utf8'));
const WGS_84 = 'GEOGCS["G",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137,298.257223563]],UNIT["Degree",0.0174532925]]';
const projected = (name, parallel) =>
  `PROJCS["P",${WGS_84},PROJECTION["${name}"],PARAMETER["Standard_Parallel_1",${parallel}],UNIT["Meter",1.0]]`;
const bandItem = (name, value) => ({
  42112: textTag(`<GDALMetadata><Item name="${name}" sample="0">${value}</Item></GDALMetadata>`),
});

async function readBeside(name, content, place = 'xllcorner 0\nyllcorner 0\ncellsize 30') {
  const write = scratch();
  write(name, content);
  const file = quietFile(write('a.asc', asciiOf([[1000]], place)));
  return { ...(await readHeights(file)), notes: file.notes.join('\n') };
}

test.each(Object.entries(TRUTH))('%s reads as GDAL reads it', async (name, truth) => {
  const map = await readHeights(quietFile(join(GDAL_FILES, name), { encoding: truth.encoding }));
  const near = (metres) => expect.closeTo(metres, 1);
  expect(map).toMatchObject({ min: near(truth.min), max: near(truth.max), voids: truth.voids });
  for (const axis of [0, 1]) expect(map.cell[axis] / truth.cellMetres[axis]).toBeCloseTo(1, 2);
  expect(map.isOnEarth).toBe(name !== 'other_planet.tif');
});

test('a colour GeoTIFF asks for its encoding', async () => {
  const file = quietFile(join(GDAL_FILES, 'terrain_rgb_planes.tif'));
  await expect(readHeights(file)).rejects.toThrow('Give --encoding terrain-rgb or --encoding terrarium');
});

test.each([
  ['ArcInfo, in feet', 'Projection STATEPLANE\r\nFipszone 403\r\nUnits FEET\r\nZunits FEET\r\n', 9.144, 304.8],
  ['ArcInfo, in units to the metre', 'Projection UTM\nUnits 10\nZunits 100\nParameters\n', 3, 10],
  ['ArcInfo, in arc-seconds', 'Projection GEOGRAPHIC\nUnits DS\nZunits NO\n', 927.66, 1000],
  ['a compound system', `COMPD_CS["C",${projected('Mercator', 0)},VERT_CS["V",UNIT["foot",0.3048]]]`, 30, 304.8],
  ['a Mercator true at 60°', projected('Mercator_2SP', 60), 59.85, 1000],
  ['an equal-area cylinder', projected('Behrmann', 30), 34.61, 1000],
  ['the north pole', projected('Stereographic_North_Pole', 70), 30.93, 1000],
  ['a PROJ string', '+proj=tmerc +datum=WGS84 +units=ft +vunits=ft\n', 9.144, 304.8],
  ['Latin-1', Buffer.from('LOCAL_CS["Réseau",UNIT["foot",0.3048]],VERTCS["V",UNIT["m",1]]', 'latin1'), 9.144, 1000],
])('a .prj file of %s gives its units', async (_, text, east, height) => {
  const { cell, max, notes } = await readBeside('a.prj', text);
  expect([cell[0], max, notes]).toEqual([expect.closeTo(east, 1), expect.closeTo(height, 1), '']);
});

test.each([
  ['Projection STATEPLANE\nUnits FEET\nZunits NO\n', /no unit for its heights.*--height-unit ft/],
  ['Projection UTM\nUnits METERS\nZunits CUBITS\n', /unit of its heights is not known/],
  ['Projection UTM\nUnits CUBITS\n', /no known unit for its coordinates.*metres.*--cell/],
  ['Unknown', /no known unit for its coordinates/],
  [projected('Eckert_IV', 0), /projection is not known/],
  [`${projected('Mercator', 0)},VERTCS["V",PARAMETER["Direction",-1.0],UNIT["Meter",1.0]]`, /measures depth/],
])('what the .prj file %j leaves unknown is told', async (text, note) => {
  expect((await readBeside('a.prj', text)).notes).toMatch(note);
});

test.each([
  ['a.prj', projected('Mercator', 0).slice(0, -30), 'a.prj: its coordinate system is cut short'],
  ['a.asc.aux.xml', '<PAMDataset><PAMRasterBand band="1"><Scale>0.', 'a.asc.aux.xml: is not valid XML'],
  ['a.asc.aux.xml', '<P><PAMRasterBand><Scale>0,1</Scale></PAMRasterBand></P>', 'Scale, "0,1", must be a number'],
  ['a.asc.msk', tiffOf([[1, 1]], { type: 'Uint8' }), 'a.asc.msk: its mask is 2 by 1 cells'],
  ['a.asc.aux.xml', '', 'a.asc.aux.xml: is not valid XML'],
  ['a.asc.msk', '', 'a.asc.msk: is truncated'],
])('a bad %s is refused by name', async (name, content, cause) => {
  await expect(readBeside(name, content)).rejects.toThrow(cause);
});

test.each([
  ['mm', 1],
  ['Decimetres', 100],
  ['US survey foot', 304.8006],
  ['inches', 25.4],
])('1000 in a band of %s is %d m', async (unit, metres) => {
  const map = await read('a.tif', tiffOf([[1000]], { tags: bandItem('UNITTYPE', unit) }));
  expect(map).toMatchObject({ max: expect.closeTo(metres, 3), notes: '' });
});

test('a band unit that is not known, and a vertical scale with no system, are told', async () => {
  expect((await read('a.tif', tiffOf([[1]], { tags: bandItem('UNITTYPE', 'cubit') }))).notes).toContain('"cubit"');
  const map = await read('a.tif', tiffOf([[1000]], { tags: { 33550: doubleTag(30, 30, 30) } }));
  expect(map).toMatchObject({ max: 1000, notes: expect.stringContaining('vertical scale of 30') });
});

test('a usual nodata value that scales to an ordinary height is no void', async () => {
  const map = await read('a.tif', tiffOf([[32_767, -32_768]], { tags: bandItem('SCALE', 0.1) }));
  expect(map.heights).toEqual([expect.closeTo(3276.7, 2), Number.NaN]);
});
