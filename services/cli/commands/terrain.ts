import { type Command, InvalidArgumentError, Option } from 'commander';
import { FOOT, MAP_SQUARE } from '../../../workers/sim/index.ts';
import { FEET_PER_METRE } from '../../scenario/quantities.ts';
import {
  describeCell,
  ENCODINGS,
  HEIGHT_UNITS,
  type HeightFile,
  MAX_CELLS,
  refuse,
  type Scale,
} from '../../scenario/terrain/height-map.ts';
import { describeVoids } from '../../scenario/terrain/land/relief.ts';
import { CELL_FORM, parseCell, parseRange, RANGE_FORM } from '../../scenario/terrain/lengths.ts';
import { readHeights } from '../../scenario/terrain/read-heights.ts';
import { reportOnStderr } from '../../scenario/terrain/reporter.ts';
import { integerOption } from '../options.ts';
import { printResult } from '../output.ts';

type Probe = [column: number, row: number];

interface TerrainOptions extends Scale {
  at?: Probe[];
  json?: boolean;
}

function askFor(form: string): never {
  throw new InvalidArgumentError(`Give ${form}.`);
}

/** The argument and options of every command that reads a height file. */
export function addHeightFileOptions(command: Command): Command {
  return command
    .argument('<file>', 'a height file: .tif, .asc, .hgt, .png or .r16')
    .option('--cell <length>', 'the size of a cell, such as 30m', (text) => parseCell(text) ?? askFor(CELL_FORM))
    .option(
      '--range <low..high>',
      'the heights of black and of white, such as 428m..1642m',
      (text) => parseRange(text) ?? askFor(RANGE_FORM),
    )
    .addOption(new Option('--encoding <name>', 'how a colour PNG or TIFF holds its heights').choices(ENCODINGS))
    .addOption(new Option('--height-unit <unit>', "in place of the file's own unit of height").choices(HEIGHT_UNITS))
    .option(
      '--columns <count>',
      'the width of a RAW file that is not square',
      integerOption('the columns', 1, MAX_CELLS),
    )
    .option('--json', 'print one JSON value');
}

export function heightFileOf(path: string, scale: Scale): HeightFile {
  return { path, scale, givenBy: 'flags', reporter: reportOnStderr(path) };
}

function addProbe(text: string, probes: Probe[] = []): Probe[] {
  const [, column, row] = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(text) ?? askFor('a column and a row, such as 47,30');
  return [...probes, [Number(column), Number(row)]];
}

/** Heights are kept as 32-bit floats, whose later digits mean nothing. */
const tidy = (metres: number) => Number(metres.toFixed(4));

async function describeTerrain(path: string, options: TerrainOptions): Promise<void> {
  const file = heightFileOf(path, options);
  const map = await readHeights(file);
  const { columns, rows, cell, voids } = map;
  const probes = options.at ?? [];
  const at = probes.map(([column, row]) => {
    if (column >= columns || row >= rows) {
      refuse(file, `--at ${column},${row} is outside it. Give a cell from 0,0 to ${columns - 1},${rows - 1}.`);
    }
    const height = map.values[row * columns + column];
    return Number.isNaN(height) ? null : tidy(height);
  });
  if (voids > 0) file.reporter.note(`has ${describeVoids(map)}, which a world fills from the ground round them.`);
  const [min, max, mean] = [map.min, map.max, map.mean].map(tidy);
  const feet = [columns * cell[0], rows * cell[1]].map((metres) => Math.round(metres * FEET_PER_METRE));
  const squares = feet.map((side) => Number(((side * FOOT) / MAP_SQUARE).toFixed(2)));
  const cellMetres = cell.map(tidy);
  const result = { format: map.format, width: columns, height: rows, min, max, mean, voids, cellMetres, squares, at };
  printResult(options.json, result, () =>
    [
      `${map.format}, ${columns} by ${rows} cells of ${describeCell(cell)}`,
      `${feet.join(' by ')} ft, or ${squares.join(' by ')} map squares`,
      `heights from ${min.toFixed(1)} to ${max.toFixed(1)} m, mean ${mean.toFixed(1)} m, voids ${voids}`,
      ...at.map((height, index) => `at ${probes[index].join(',')}: ${height === null ? 'void' : `${height} m`}`),
    ].join('\n'),
  );
}

export function addTerrainCommand(program: Command): void {
  const command = program
    .command('terrain')
    .description('report a height file as it is read, in metres')
    .option(
      '--at <col,row>',
      'also give the height of this cell, from 0,0 in the north-west; may be repeated',
      addProbe,
    );
  addHeightFileOptions(command).action(describeTerrain);
}
