import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch, steppe } from '../support/built.ts';
import { hasOutsideData, OUTSIDE_DATA } from '../support/outside-data.ts';

const FLAGS = {
  'luxembourg.tif': [],
  'sheep_mountain.tif': [],
  'cascades_landslide.asc': [],
  'N44W072.hgt': [],
  'mont_blanc_16bit.png': ['--cell', '92.7357m', '--range', '454m..4810m'],
  'grand_canyon_terrarium.png': ['--cell', '61.7585m', '--encoding', 'terrarium'],
  'st_helens_257.r16': ['--cell', '30m', '--range', '915m..2543m'],
};

describe.skipIf(!hasOutsideData('terrain'))('real height files', () => {
  const folder = join(OUTSIDE_DATA, 'terrain');

  test('are all listed here', () => {
    expect(readdirSync(folder).sort()).toEqual([...Object.keys(FLAGS), 'truth.json'].sort());
  });

  test.each(Object.entries(FLAGS))('%s reads as GDAL reads it, to the millimetre', async (name, flags) => {
    const truth = JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8')).files[name];
    const probes = truth.probes.flatMap(({ col, row }) => ['--at', `${col},${row}`]);
    const { stdout } = await steppe('terrain', join(folder, name), ...flags, ...probes, '--json');
    const near = (value) => (value === null ? null : expect.closeTo(value, 3));
    expect(JSON.parse(stdout)).toMatchObject({
      width: truth.width,
      height: truth.height,
      min: near(truth.min),
      max: near(truth.max),
      mean: near(truth.mean),
      voids: truth.nodata_count,
      cellMetres: truth.cell_m.map(near),
      at: truth.probes.map(({ value }) => near(value)),
    });
  });
});

describe.skipIf(!hasOutsideData('sight'))('sight over real ground', () => {
  test.each([
    ['st_helens', 599],
    ['sheep_mountain', 598],
  ])('%s agrees both ways on the %i rows where GDAL and an exact ray agree', async (name, count) => {
    const lines = readFileSync(join(OUTSIDE_DATA, 'sight', `${name}.csv`), 'utf8').trim();
    const rows = lines.split('\n').map((line) => line.split(','));
    const agreed = rows.filter((row) => row[4] === row[5]);
    expect(agreed).toHaveLength(count);
    const bothWays = agreed.flatMap(([a, b, c, d]) => [`${a},${b},${c},${d}`, `${c},${d},${a},${b}`]);
    const pairs = scratch()('pairs.csv', [rows[0].slice(0, 4).join(), ...bothWays].join('\n'));
    const grid = join(OUTSIDE_DATA, 'sight', `${name}.asc`);
    const { stdout } = await steppe('sight', grid, '--pairs', pairs, '--eye', '1.8m', '--json');
    expect(JSON.parse(stdout).visible).toEqual(agreed.flatMap((row) => [row[4] === '1', row[4] === '1']));
  });
});
