import { type Command, InvalidArgumentError, Option } from 'commander';
import { bare, FOOT, groundAt, isLineClear, openTerrain, type Terrain } from '../../../workers/sim/index.ts';
import { feetOf } from '../../scenario/quantities.ts';
import type { Scale } from '../../scenario/terrain/height-map.ts';
import { buildRelief } from '../../scenario/terrain/land/relief.ts';
import { readHeights } from '../../scenario/terrain/read-heights.ts';
import { readPairs } from '../../scenario/terrain/sight-pairs.ts';
import { printResult } from '../output.ts';
import { addHeightFileOptions, heightFileOf } from './terrain.ts';

interface SightOptions extends Scale {
  pairs: string;
  /** In the simulation's units. */
  eye: number;
  json?: boolean;
}

const MAX_EYE_FEET = 100_000;

function parseEye(text: string): number {
  const feet = feetOf(text);
  // A line that touches the ground is blocked, so an eye at 0 would see nothing.
  if (feet >= 0.1 && feet <= MAX_EYE_FEET) return Math.round(feet * FOOT);
  throw new InvalidArgumentError(`Give a height from 0.1ft to ${MAX_EYE_FEET}ft, such as 1.8m.`);
}

function eyeOver(terrain: Terrain, column: number, row: number, eye: number): [number, number, number] {
  const { cellX, cellZ } = terrain.heightGrid;
  const [x, z] = [column * cellX + (cellX >> 1), row * cellZ + (cellZ >> 1)];
  return [x, groundAt(terrain, x, z) + eye, z];
}

async function testSight(path: string, options: SightOptions): Promise<void> {
  const file = heightFileOf(path, options);
  const map = await readHeights(file);
  const pairs = await readPairs(options.pairs, map);
  const { ground, land } = buildRelief(file, map);
  const terrain = openTerrain(bare(ground), land);
  const visible = pairs.map(([fromColumn, fromRow, toColumn, toRow]) =>
    isLineClear(
      terrain,
      ...eyeOver(terrain, fromColumn, fromRow, options.eye),
      ...eyeOver(terrain, toColumn, toRow, options.eye),
    ),
  );
  printResult(options.json, { visible }, () =>
    [
      ...pairs.map(([a, b, c, d], index) => `${a},${b} to ${c},${d}: ${visible[index] ? 'visible' : 'hidden'}`),
      `${visible.filter(Boolean).length} of ${visible.length} visible`,
    ].join('\n'),
  );
}

export function addSightCommand(program: Command): void {
  const command = program
    .command('sight')
    .description("run the creatures' own sight test between cells of a height file, at any range")
    .requiredOption('--pairs <csv>', 'a table with observer_col, observer_row, target_col and target_row')
    .addOption(
      new Option('--eye <length>', 'the height of both ends above the ground')
        .argParser(parseEye)
        .default(parseEye('1.8m'), '1.8m'),
    );
  addHeightFileOptions(command).action(testSight);
}
