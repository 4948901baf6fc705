import { ROWS_PER_RANGE } from '../../engine/jobs/batches.ts';
import { roundUpToBlock } from '../../engine/jobs/vectors.ts';
import { FOOT } from '../../engine/math/units.ts';
import { addToIndex, cellAt } from '../../engine/space/cell-index.ts';
import { STRIPS, stripOf } from '../../engine/space/reindex.ts';
import { deepFrozen } from '../../engine/tables/codes.ts';
import { type ColumnArray, type Columns, type ColumnType, NOBODY, NONE, viewOf } from '../../engine/tables/table.ts';
import { kindOf } from '../perception/kinds.ts';
import type { Crew, SharedWork } from '../state/phase.ts';
import { Life } from '../state/tables/codes.ts';
import { CREATURE_COLUMNS } from '../state/tables/creatures.ts';
import { TABLES } from '../state/tables/layout.ts';
import { sideTablesOf, type World } from '../state/world.ts';

/**
 * Puts the rows back in map order, closes the gaps that carcasses left, and cuts the rows into jobs by square.
 * It changes where things are stored and nothing else, so no result depends on when it runs.
 */

/** Herds hold together and cross a square in hours, so order decays slowly. */
export const SORT_PERIOD = 4500;

const BLOCK = 1024 * FOOT;
const COLUMNS = Object.entries(CREATURE_COLUMNS as Columns);
const PLAIN_TYPES: Record<number, ColumnType> = { 1: 'u8', 2: 'u16', 4: 'i32', 8: 'f64' };

/** Before the jobs are cut afresh, rows go in plain runs. */
function runsOfRows(world: World): number {
  return Math.ceil(world.totals.rows[0] / ROWS_PER_RANGE);
}

function endOfRun(world: World, run: number): number {
  return Math.min(world.totals.rows[0], (run + 1) * ROWS_PER_RANGE);
}

/** Leaves each row's square and block in `newRow`. A herd goes where its leader is, so it stays together. */
function keyRun(world: World, run: number): void {
  const { x, z, life, herd } = world.creatures;
  const { squareSize, terrain } = world.plan;
  const squaresEast = Math.ceil(terrain.width / squareSize);
  const blocks = Math.ceil(squareSize / BLOCK);
  for (let row = run * ROWS_PER_RANGE, end = endOfRun(world, run); row < end; row++) {
    if (life[row] === Life.Gone) continue;
    const anchor = herd[row] === NONE ? row : world.herds.leader[herd[row]];
    const atX = Math.min(x[anchor], terrain.width - 1);
    const atZ = Math.min(z[anchor], terrain.depth - 1);
    const square = ((atZ / squareSize) | 0) * squaresEast + ((atX / squareSize) | 0);
    world.sort.newRow[row] =
      (square * blocks + (((atZ % squareSize) / BLOCK) | 0)) * blocks + (((atX % squareSize) / BLOCK) | 0);
  }
}

/** Any number of threads may empty one cell, since all write zero. */
function emptyCellsOfRun(world: World, run: number): void {
  const { entries } = world.cells;
  const { cell, roomBeyond } = world.listing;
  for (let row = run * ROWS_PER_RANGE, end = endOfRun(world, run); row < end; row++) {
    entries[2 * cell[row]] = 0;
    entries[2 * cell[row] + 1] = 0;
    // Its known neighbours are rows, which are about to move.
    world.creatures.bodyRoom[row] = 0;
    roomBeyond[row] = 0;
  }
}

/** A stable counting sort by those keys. */
function planSort(world: World): void {
  const { life } = world.creatures;
  const { oldRow, newRow } = world.sort;
  const { squareSize, terrain } = world.plan;
  const rows = world.totals.rows[0];
  const squares = Math.ceil(terrain.width / squareSize) * Math.ceil(terrain.depth / squareSize);
  const blocks = Math.ceil(squareSize / BLOCK);
  const starts = new Int32Array(squares * blocks * blocks + 1);
  for (let row = 0; row < rows; row++) if (life[row] !== Life.Gone) starts[newRow[row] + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  world.totals.sortedRows[0] = starts[starts.length - 1];
  world.totals.ranges[0] = 0;
  for (let key = 0; key < starts.length - 1; key += blocks * blocks)
    addRanges(world, starts[key], starts[key + blocks * blocks]);
  for (let row = 0; row < rows; row++) {
    if (life[row] === Life.Gone) continue;
    newRow[row] = starts[newRow[row]]++;
    oldRow[newRow[row]] = row;
  }
}

/** Jobs end at whole blocks, so a few of a square's rows may go with the square before it. */
function addRanges(world: World, firstRow: number, endRow: number): void {
  const [from, to] = [roundUpToBlock(firstRow), roundUpToBlock(endRow)];
  const parts = Math.ceil((to - from) / ROWS_PER_RANGE);
  const startOf = (part: number) => from + roundUpToBlock(((to - from) * part) / parts);
  for (let part = 0; part < parts; part++) {
    const range = world.totals.ranges[0]++;
    world.ranges.from[range] = startOf(part);
    world.ranges.to[range] = Math.min(startOf(part + 1), world.totals.sortedRows[0]);
  }
}

function remap(references: ColumnArray, count: number, newRow: Int32Array): void {
  for (let index = 0; index < count; index++) {
    if (references[index] !== NOBODY) references[index] = newRow[references[index]];
  }
}

function gather(source: ColumnArray, moved: ColumnArray, oldRow: Int32Array): void {
  for (let row = 0; row < moved.length; row++) moved[row] = source[oldRow[row]];
}

let scratch = new ArrayBuffer(0);

function moveOneColumn(world: World, job: number): void {
  const [name, { type, initial }] = COLUMNS[job];
  const column = (world.creatures as Record<string, ColumnArray>)[name];
  const { oldRow, newRow } = world.sort;
  const kept = world.totals.sortedRows[0];
  if (scratch.byteLength < kept * column.BYTES_PER_ELEMENT)
    scratch = new ArrayBuffer(kept * Float64Array.BYTES_PER_ELEMENT);
  // V8 compiles a loop well for up to four kinds of array, so columns of one width are moved as one kind.
  const plain = PLAIN_TYPES[column.BYTES_PER_ELEMENT];
  const source = viewOf(plain, column.buffer, column.byteOffset, column.length);
  const moved = viewOf(plain, scratch, 0, kept);
  gather(source, moved, oldRow);
  if (type === 'row') remap(moved, kept, newRow);
  source.set(moved);
  column.fill(initial, kept, world.totals.rows[0]);
}

function finishSort(world: World): void {
  for (const [name, count] of sideTablesOf(world)) {
    const table: Record<string, ColumnArray> = world[name];
    for (const [column, { type }] of Object.entries(TABLES[name] as Columns)) {
      if (type === 'row') remap(table[column], count, world.sort.newRow);
    }
  }
  world.totals.rows[0] = world.totals.sortedRows[0];
  world.tiles.count.fill(0);
}

/** Into an empty index. Backwards, so that each list runs forwards through memory. */
function indexStrip(world: World, strip: number): void {
  const { life, x, z } = world.creatures;
  for (let me = world.totals.rows[0] - 1; me >= 0; me--)
    if (life[me] !== Life.Gone && stripOf(world, cellAt(world, x[me], z[me]), STRIPS) === strip)
      addToIndex(world, me, kindOf(world, me));
}

export const SORTING: readonly SharedWork[] = deepFrozen([
  { name: 'keyRows', isCompiled: true, count: runsOfRows, run: keyRun },
  { name: 'emptyCells', isCompiled: true, count: runsOfRows, run: emptyCellsOfRun },
  { name: 'moveColumn', isCompiled: false, count: () => COLUMNS.length, run: moveOneColumn },
  { name: 'indexAll', isCompiled: true, count: () => STRIPS, run: indexStrip },
]);
const [keyRows, emptyCells, moveColumn, indexAll] = SORTING;

/** Moves the rows to where `world.sort` says. */
export function moveRows(crew: Crew): void {
  crew.share(emptyCells);
  crew.share(moveColumn);
  crew.alone(finishSort);
  crew.share(indexAll);
}

export function sortRows(crew: Crew): void {
  crew.share(keyRows);
  crew.alone(planSort);
  moveRows(crew);
}
