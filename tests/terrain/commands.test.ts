import { expect, test } from 'vitest';
import { readPairs } from '../../services/scenario/terrain/sight-pairs.ts';
import { scratch, steppe } from '../support/built.ts';
import { asciiOf, gridOf, HILLS } from './height-files.ts';
import { tiffOf } from './tiff-writer.ts';

const HEADER = 'observer_col,observer_row,target_col,target_row';

test('terrain prints one JSON value, and reports voids on standard error', async () => {
  const file = scratch()('a.asc', asciiOf([[10, -9999, 30]]));
  const { stdout, stderr } = await steppe('terrain', file, '--at', '2,0', '--at', '1,0', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ width: 3, height: 1, mean: 20, voids: 1, at: [30, null] });
  expect(stderr).toContain('has 1 void');
  expect(stderr).toContain('gives no known unit for its coordinates, so they are taken as metres');
  expect(await steppe('terrain', file, '--cell', '30m', '--at', '3,0')).toEqual({
    status: 2,
    stdout: '',
    stderr: `${file}: --at 3,0 is outside it. Give a cell from 0,0 to 2,0.\n`,
  });
});

test('terrain shows progress on a large file', async () => {
  const file = scratch()('a.r16', Buffer.alloc(2 * 2049 * 2049));
  const { stdout, stderr } = await steppe('terrain', file, '--cell', '10m', '--range', '-5m..100m');
  expect(stderr).toContain('reading 50%');
  expect(stdout).toContain('2049 by 2049 cells of 10 by 10 m');
});

test('sight is right for a line of no length, and for lines that start against a cliff', async () => {
  const write = scratch();
  const cliff = asciiOf(gridOf(10, 5, (column) => (column < 5 ? 0 : 100)));
  const cases = {
    '4,2,4,2': true,
    '0,0,0,0': true,
    '4,2,0,2': true,
    '4,0,4,4': true,
    '4,2,5,2': true,
    '4,2,6,2': false,
    '6,2,4,2': false,
    '5,2,0,2': true,
    '5,2,9,4': true,
  };
  const pairs = write('pairs.csv', [HEADER, ...Object.keys(cases)].join('\n'));
  const { stdout } = await steppe('sight', write('cliff.asc', cliff), '--pairs', pairs, '--json');
  expect(JSON.parse(stdout).visible).toEqual(Object.values(cases));
});

test.each([
  `\ufeff${HEADER}\r\n1,2,3,4\r\n,,,\r\n\r\n`,
  'sep=;\nNote;Target Col;Target Row;Observer Col;Observer Row\n"a;\nb";3,0;4;"1"; 2 ',
  `# Exported today\n# by "someone\n${HEADER}\n# first\n1,2,3,4`,
  `Lines of sight\n\n${HEADER.replaceAll(',', '\t')}\n1.0\t2\t3\t4\n`,
  `  ${HEADER.replaceAll(',', '  ')}\n  1   2   3   4\n`,
])('pairs are read from %j', async (text) => {
  expect(await readPairs(scratch()('pairs.csv', text), { columns: 5, rows: 5 })).toEqual([[1, 2, 3, 4]]);
});

test.each([
  ['1,2,3,4', /has no header/],
  [`${HEADER}\n1,2,3,4\n1,2,5,4`, /pairs.csv:3: target_col is "5". Give a whole number from 0 to 4/],
  [`${HEADER}\n1.5,2,3,4`, /:2: observer_col is "1.5"/],
  [`Title\n\n${HEADER}\n\n1,2,3`, /:5: target_row is empty/],
])('the pairs %j are refused', async (text, cause) => {
  await expect(readPairs(scratch()('pairs.csv', text), { columns: 5, rows: 5 })).rejects.toThrow(cause);
});

test('a world on an imported file has one hash on one worker and on two', async () => {
  const write = scratch();
  write('hills.tif', tiffOf(HILLS, { cell: [300, 400], compression: 5 }));
  const scenario = write('hills.yaml', 'terrain: {file: hills.tif}\nwildlife: 1500');
  const runs = [];
  for (const workers of [1, 2]) {
    runs.push(JSON.parse((await steppe('run', scenario, '--ticks', 150, '--workers', workers, '--json')).stdout));
  }
  expect(runs[0].population).toBeGreaterThan(1400);
  expect(runs[1]).toEqual(runs[0]);
});
