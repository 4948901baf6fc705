import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readSource } from '../../services/scenario/input/source.ts';
import { readText } from '../../services/scenario/input/text-file.ts';
import { loadBlueprint } from '../../services/scenario/load.ts';
import { blocksOf, readGridMap } from '../../services/scenario/obstacles/grid-map.ts';
import { readRouteQueries } from '../../services/scenario/obstacles/map-routes.ts';
import { readPairs } from '../../services/scenario/terrain/sight-pairs.ts';
import { scratch } from '../support/built.ts';
import { asciiOf, HILLS, read } from '../terrain/height-files.ts';

const HEADER = 'observer_col,observer_row,target_col,target_row\n';
const pairsOf = (text: string | Buffer) => readPairs(scratch()('a.csv', text), { columns: 2000, rows: 2000 });
const valueIn = async (text: string | Buffer) => (await readSource(scratch()('a.yaml', text))).value;
const mapOf = (rows: string[]) =>
  `type octile\nheight ${rows.length}\nwidth ${rows[0].length}\nmap\n${rows.join('\n')}\n`;

test.each<[string, (text: string) => string | Buffer]>([
  ['a byte order mark and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['CR alone', (text) => text.replaceAll('\n', '\r')],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['big-endian UTF-16 with no mark', (text) => Buffer.from(text, 'utf16le').swap16()],
  ['spaces and blank lines at the ends', (text) => `${text.replaceAll('\n', '  \n')}\n\n`],
  ['accents after their letters', (text) => text.normalize('NFD')],
])('every kind of file reads the same with %s', async (_, save) => {
  expect(await valueIn(save('name: zoë\nat: [1, 2]\n'))).toEqual({ name: 'zoë', at: [1, 2] });
  expect(await valueIn(save('{\n"name": "zoë"\n}\n'))).toEqual({ name: 'zoë' });
  expect(await pairsOf(save(`${HEADER}1,2,3,4\n`))).toEqual([[1, 2, 3, 4]]);
  expect((await read('a.asc', save(asciiOf(HILLS)))).heights).toEqual(HILLS.flat());
  const map = await readGridMap(scratch()('a.map', save(mapOf(['.@', '..']))));
  expect([...map.blocked]).toEqual([0, 1, 0, 0]);
  const queries = await readRouteQueries(scratch()('a.scen', save('version 1\n0\ta\t2\t2\t0\t0\t1\t1\t2\n')), map);
  expect(queries).toEqual([{ start: [0, 0], goal: [1, 1], optimum: 2 }]);
});

test('any map is read back, and its blocks cover each of its walls once', async () => {
  const write = scratch();
  const rowOf = (width: number) =>
    fc.string({ unit: fc.constantFrom(...'..G@@T'), minLength: width, maxLength: width });
  const maps = fc.integer({ min: 1, max: 9 }).chain((width) => fc.array(rowOf(width), { minLength: 1 }));
  const property = fc.asyncProperty(maps, async (rows) => {
    const map = await readGridMap(write('a.map', mapOf(rows)));
    const covered = Array(map.blocked.length).fill(0);
    for (const { x0, z0, x1, z1 } of blocksOf(map))
      for (let z = z0; z < z1; z++) for (let x = x0; x < x1; x++) covered[z * map.width + x]++;
    expect(covered).toEqual([...rows.join('')].map((cell) => Number('@T'.includes(cell))));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a file is found whichever way its accents are stored', async () => {
  const write = scratch();
  write('hyène.yaml'.normalize('NFD'), 'extends: dire-wolf');
  const { plan } = await loadBlueprint(write('a.yaml', 'terrain: flat\nspecies: {hyena: hyène.yaml}'));
  expect(plan.species.at(-1)?.name).toBe('hyena');
});

test("an ASCII grid's 1,200 is a decimal only beside a comma that can be nothing else", async () => {
  expect((await read('a.asc', asciiOf([['1,250', '12,5']]))).heights).toEqual([1.25, 12.5]);
  await expect(read('a.asc', asciiOf([['990', '1,250']]))).rejects.toThrow(':7: "1,250" could be thousands');
});

describe('a CSV file', () => {
  test("may have comments, and NumPy's header and numbers", async () => {
    const text = `# ${HEADER}# A "note\n#9,9,9,9\n0.000000000000000000e+00,1.2E+01,3.0,1.000e3\n#TODO\n`;
    expect(await pairsOf(text)).toEqual([[0, 12, 3, 1000]]);
  });

  test.each(['#DIV/0!', '#N/A', '#NAME?', '#¡VALOR!', '####', '1.000', '1.5', '15e-1'])(
    'is refused for %s, and the row is never dropped',
    (cell) => expect(pairsOf(`${HEADER}${cell},2,3,4\n`)).rejects.toThrow(`:2: observer_col is "${cell}"`),
  );
});

describe('a YAML file', () => {
  const tenfold = (level: number) => `a${level + 1}: &a${level + 1} [${Array(10).fill(`*a${level}`)}]\n`;

  test.each([
    ['unclosed brackets', '['.repeat(1_000_000), /:1:\d\d: is nested more than 32 deep/],
    ['deep lists', `${'- '.repeat(5000)}a`, /is nested more than 32 deep/],
    [
      'aliases of aliases',
      `a0: &a0 x\n${Array.from({ length: 30 }, (_, level) => tenfold(level)).join('')}`,
      /:8:\d+: comes to more than 2000000 values/,
    ],
    ['too many aliases', `[&a x${', *a'.repeat(10_001)}]`, /more than 10000 aliases/],
    ['an alias in its own anchor', 'a: &a [*a]', /:1:8: this alias is inside its own anchor/],
    ['an alias of nothing', 'name: *star', /no anchor before it/],
    ['a key twice', 'seed: 1\n"seed": 2', /:2:1: .* "seed" is given twice/],
    ['a terminal escape', 'name: "\\e[2J"', /:1:7: this text has .* a control character/],
    ['a comment of another language', '// mine\n{\n"seed": 1\n}', /Comments begin with #/],
    ['too many bytes', ' '.repeat(9_000_000), /the limit is 8388608/],
  ])('is refused for %s', (_, text, cause) => expect(valueIn(text)).rejects.toThrow(cause));

  test('may use one anchor for a thousand entries', async () => {
    const entries = await valueIn(`- &wolf {species: dire-wolf}\n${'- {<<: *wolf, hungry: true}\n'.repeat(1000)}`);
    expect(entries[1000]).toEqual({ species: 'dire-wolf', hungry: true });
  });
});

test.skipIf(process.platform === 'win32')('a file with no end is cut off at the limit', () =>
  expect(readText('/dev/zero', 1000)).rejects.toThrow('runs past the limit of 1000 bytes'),
);
