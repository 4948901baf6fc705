import { ROWS_PER_RANGE, roundUpToBlock } from '../../engine/jobs/vectors.ts';
import { clamp, FOOT } from '../../engine/math/units.ts';
import { addToIndex, cellAt, removeFromIndex } from '../../engine/space/cell-index.ts';
import { STRIPS, stripOf } from '../../engine/space/reindex.ts';
import { deepFrozen } from '../../engine/tables/codes.ts';
import { type ColumnArray, type Columns, type ColumnType, gather, NONE, viewOf } from '../../engine/tables/table.ts';
import { kindOf } from '../perception/kinds.ts';
import type { Crew, SharedWork } from '../state/phase.ts';
import { isHeld, Life } from '../state/tables/codes.ts';
import { CREATURE_COLUMNS } from '../state/tables/creatures.ts';
import { TABLES } from '../state/tables/layout.ts';
import { sideTablesOf, type World } from '../state/world.ts';

/**
 * Puts rows back in map order, and closes the gaps that carcasses left. It changes where things are stored and nothing
 * else, so no result depends on when it runs. It sorts one window of the rows at a time, so that no tick is held up for long.
 */

/** Herds hold together and cross a square in hours, so order decays slowly. */
export const SORT_PERIOD = 2250;

/** Windows overlap by half, and one period can move at most half a window of rows from one end of the table to the other. */
const HALF_WINDOWS = 32;
const MIN_HALF_WINDOW = 16_384;
const TICKS_PER_WINDOW = Math.floor(SORT_PERIOD / (2 * HALF_WINDOWS));

const BLOCK = 1024 * FOOT;
const COLUMNS = Object.entries(CREATURE_COLUMNS as Columns);
const PLAIN_TYPES: Record<number, ColumnType> = { 1: 'u8', 2: 'u16', 4: 'i32', 8: 'f64' };

function runsOfWindow({ totals }: World): number {
  return Math.ceil((totals.sortTo[0] - totals.sortFrom[0]) / ROWS_PER_RANGE);
}

/** Leaves each row's square and block in `newRow`. A herd goes where its leader is, so it stays together. */
function keyRun(world: World, run: number): void {
  const { x, z, life, herd } = world.creatures;
  const { squareSize, terrain } = world.plan;
  const squaresEast = Math.ceil(terrain.width / squareSize);
  const blocks = Math.ceil(squareSize / BLOCK);
  const first = world.totals.sortFrom[0] + run * ROWS_PER_RANGE;
  for (let row = first, end = Math.min(world.totals.sortTo[0], first + ROWS_PER_RANGE); row < end; row++) {
    if (life[row] === Life.Gone) continue;
    // A shard may not hold the leader.
    const anchor = herd[row] === NONE || world.herds.leader[herd[row]] < 0 ? row : world.herds.leader[herd[row]];
    const atX = clamp(x[anchor], 0, terrain.width - 1);
    const atZ = clamp(z[anchor], 0, terrain.depth - 1);
    const square = ((atZ / squareSize) | 0) * squaresEast + ((atX / squareSize) | 0);
    world.sort.newRow[row] =
      (square * blocks + (((atZ % squareSize) / BLOCK) | 0)) * blocks + (((atX % squareSize) / BLOCK) | 0);
  }
}

/** A stable counting sort by those keys. A sort of all the rows also cuts them into jobs by square. */
function planSort(world: World): void {
  const { life } = world.creatures;
  const { oldRow, newRow } = world.sort;
  const { squareSize, terrain } = world.plan;
  const { totals } = world;
  const [from, to] = [totals.sortFrom[0], totals.sortTo[0]];
  const squares = Math.ceil(terrain.width / squareSize) * Math.ceil(terrain.depth / squareSize);
  const blocks = Math.ceil(squareSize / BLOCK);
  const starts = new Int32Array(squares * blocks * blocks + 1).fill(from, 0, 1);
  for (let row = from; row < to; row++) if (life[row] !== Life.Gone) starts[newRow[row] + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  totals.sortedTo[0] = starts[starts.length - 1];
  if (to - from === totals.rows[0]) {
    totals.ranges[0] = 0;
    for (let key = 0; key < starts.length - 1; key += blocks * blocks)
      addRanges(world, starts[key], starts[key + blocks * blocks]);
  }
  for (let row = from; row < to; row++) {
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
    world.ranges.to[range] = startOf(part + 1);
  }
}

function remap(world: World, references: Int32Array, count: number): void {
  const { newRow } = world.sort;
  const from = world.totals.sortFrom[0];
  const size = world.totals.sortTo[0] - from;
  for (let index = 0; index < count; index++)
    if ((references[index] - from) >>> 0 < size) references[index] = newRow[references[index]];
}

let scratch = new ArrayBuffer(0);

function moveOneColumn(world: World, job: number): void {
  const [name, { type, initial }] = COLUMNS[job];
  const column = (world.creatures as Record<string, ColumnArray>)[name];
  const { sortFrom, sortTo, sortedTo, rows } = world.totals;
  const kept = sortedTo[0] - sortFrom[0];

  const plain = PLAIN_TYPES[column.BYTES_PER_ELEMENT];
  const source = viewOf(plain, column.buffer, column.byteOffset, column.length);
  if (scratch.byteLength < kept * column.BYTES_PER_ELEMENT)
    scratch = new ArrayBuffer(kept * Float64Array.BYTES_PER_ELEMENT);
  const moved = viewOf(plain, scratch, 0, kept);
  gather(source, moved, world.sort.oldRow.subarray(sortFrom[0]));
  source.set(moved, sortFrom[0]);
  column.fill(initial, sortedTo[0], sortTo[0]);
  if (type === 'row') remap(world, column as Int32Array, rows[0]);
}

function finishMove(world: World): void {
  const { totals, ranges } = world;
  for (const [name, count] of sideTablesOf(world)) {
    const table: Record<string, ColumnArray> = world[name];
    for (const [column, { type }] of Object.entries(TABLES[name] as Columns)) {
      if (type === 'row') remap(world, table[column] as Int32Array, count);
    }
  }
  // Known neighbours are stored as rows, which have moved. Those who are coasting need no bounds until they are next due.
  world.creatures.bodyRoom.fill(0, 0, totals.rows[0]);
  world.listing.roomBeyond.fill(0, 0, totals.rows[0]);
  if (totals.sortTo[0] < totals.rows[0]) return;
  totals.rows[0] = totals.sortedTo[0];
  while (totals.ranges[0] > 0 && ranges.from[totals.ranges[0] - 1] >= totals.rows[0]) totals.ranges[0]--;
  if (totals.ranges[0] > 0) ranges.to[totals.ranges[0] - 1] = totals.rows[0];
}

function unindexStrip(world: World, strip: number): void {
  for (let me = world.totals.sortFrom[0]; me < world.totals.sortTo[0]; me++)
    if (isHeld(world.creatures.life[me]) && stripOf(world, world.listing.cell[me], STRIPS) === strip)
      removeFromIndex(world, me);
}

/** Backwards, so that each list runs forwards through memory. */
function indexStrip(world: World, strip: number): void {
  const { life, x, z } = world.creatures;
  for (let me = world.totals.sortedTo[0] - 1; me >= world.totals.sortFrom[0]; me--)
    if (isHeld(life[me]) && stripOf(world, cellAt(world, x[me], z[me]), STRIPS) === strip)
      addToIndex(world, me, kindOf(world, me));
}

/** Any number of threads may empty one cell, since all write zero. */
function emptyCellsOfRun(world: World, run: number): void {
  const { entries } = world.cells;
  const { cell } = world.listing;
  for (let row = run * ROWS_PER_RANGE, end = Math.min(world.totals.rows[0], row + ROWS_PER_RANGE); row < end; row++)
    entries[2 * cell[row]] = entries[2 * cell[row] + 1] = 0;
}

export const SORTING: readonly SharedWork[] = deepFrozen([
  { name: 'keyRows', isCompiled: true, count: runsOfWindow, run: keyRun },
  { name: 'emptyCells', isCompiled: true, count: runsOfWindow, run: emptyCellsOfRun },
  { name: 'unindexRows', isCompiled: true, count: () => STRIPS, run: unindexStrip },
  { name: 'moveColumn', isCompiled: false, count: () => COLUMNS.length, run: moveOneColumn },
  { name: 'indexRows', isCompiled: true, count: () => STRIPS, run: indexStrip },
]);
const [keyRows, emptyCells, unindexRows, moveColumn, indexRows] = SORTING;

/** Moves the window's rows to where `world.sort` says. */
export function moveRows(world: World, crew: Crew): void {
  const { sortFrom, sortTo, rows } = world.totals;
  const isWhole = sortTo[0] - sortFrom[0] === rows[0];
  crew.share(isWhole ? emptyCells : unindexRows);
  if (isWhole) world.tiles.count.fill(0);
  crew.share(moveColumn);
  crew.alone(finishMove);
  crew.share(indexRows);
}

export function sortRows(world: World, crew: Crew, from = 0, to = world.totals.rows[0]): void {
  world.totals.sortFrom[0] = from;
  world.totals.sortTo[0] = to;
  crew.share(keyRows);
  crew.alone(planSort);
  moveRows(world, crew);
}

/**
 * The rows to sort before this tick, if any. In each period the window goes from the end to the start, which takes the
 * newborn to their herds, and back, which takes the gaps to the end. A small world is one window.
 */
export function sortWindowAt(tick: number, rows: number): [from: number, to: number] | undefined {
  const step = (tick % SORT_PERIOD) / TICKS_PER_WINDOW;
  const half = Math.max(MIN_HALF_WINDOW, Math.ceil(rows / HALF_WINDOWS));
  const last = Math.max(0, Math.ceil(rows / half) - 2);
  if (!Number.isInteger(step) || step > 2 * last) return undefined;
  const to = rows - (last - Math.abs(last - step)) * half;
  return [Math.max(0, to - 2 * half), to];
}
