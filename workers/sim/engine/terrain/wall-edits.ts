import { bytesOfTable, type Columns, cache, openTable, state, type Table } from '../tables/table.ts';
import type { Rect, Wall } from './rect.ts';
/**
 * The walls that are added to a running world, and which of its first ones are gone. They lie in shared memory, so
 * every thread, and its compiled code, sees an edit at once.
 */

export const MAX_ADDED_WALLS = 4096;

/** The index is a grid of 64 by 64 slots, each 256 ft a side, which repeats across the world. */
const SLOT_SHIFT = 16;
const GRID_SHIFT = 6;
const GRID_MASK = (1 << GRID_SHIFT) - 1;
/** A wall that covers more than MOST_SLOTS goes in one further slot, which every search reads. */
const MOST_SLOTS = 16;
const LONG_WALLS = 1 << (2 * GRID_SHIFT);

export const WALL_SLOTS = LONG_WALLS + 1;
export const WALL_ENTRIES = MAX_ADDED_WALLS * MOST_SLOTS;

/** In id order. */
export const ADDED_WALL_COLUMNS = {
  id: state('i32'),
  x0: state('i32'),
  z0: state('i32'),
  x1: state('i32'),
  z1: state('i32'),
  height: state('i32'),
};

/** One row for each wall that the world began with. */
export const FIRST_WALL_COLUMNS = { isRemoved: state('u8') };

/** `first` and `next` are entries plus one. */
export const WALL_SLOT_COLUMNS = { first: cache('i32') };
export const WALL_ENTRY_COLUMNS = { wall: cache('i32'), next: cache('i32') };

export const WALL_TOTAL_COLUMNS = {
  /** How many of the added walls stand, and how many there have been. */
  addedWalls: state('i32'),
  wallsEverAdded: state('i32'),
  /** How many times a wall has come or gone. */
  wallsEdition: state('i32'),
};

export interface WallEdits {
  readonly addedWalls: Table<typeof ADDED_WALL_COLUMNS>;
  readonly firstWalls: Table<typeof FIRST_WALL_COLUMNS>;
  readonly wallSlots: Table<typeof WALL_SLOT_COLUMNS>;
  readonly wallEntries: Table<typeof WALL_ENTRY_COLUMNS>;
  readonly totals: Table<typeof WALL_TOTAL_COLUMNS>;
}

function blankTable<Declared extends Columns>(columns: Declared, rows: number): Table<Declared> {
  return openTable(columns, rows, new Uint8Array(bytesOfTable(columns, rows)));
}

/** For land that is part of no world. */
export function noWallEdits(firstWalls: number): WallEdits {
  return {
    addedWalls: blankTable(ADDED_WALL_COLUMNS, 0),
    firstWalls: blankTable(FIRST_WALL_COLUMNS, firstWalls),
    wallSlots: blankTable(WALL_SLOT_COLUMNS, 0),
    wallEntries: blankTable(WALL_ENTRY_COLUMNS, 0),
    totals: blankTable(WALL_TOTAL_COLUMNS, 1),
  };
}

function slotAt(column: number, row: number): number {
  return ((row & GRID_MASK) << GRID_SHIFT) | (column & GRID_MASK);
}

function slotsUnder({ x0, z0, x1, z1 }: Rect): number[] {
  const [west, north, east, south] = [x0, z0, x1, z1].map((edge) => edge >> SLOT_SHIFT);
  if ((east - west + 1) * (south - north + 1) > MOST_SLOTS) return [LONG_WALLS];
  const slots: number[] = [];
  for (let row = north; row <= south; row++)
    for (let column = west; column <= east; column++) slots.push(slotAt(column, row));
  return slots;
}

/** Made afresh after each edit, so that searches find walls in an order that depends only on which ones stand. */
export function indexAddedWalls({ addedWalls, wallSlots, wallEntries, totals }: WallEdits): void {
  const { x0, z0, x1, z1 } = addedWalls;
  wallSlots.first.fill(0);
  let entry = 0;
  for (let wall = 0; wall < totals.addedWalls[0]; wall++) {
    for (const slot of slotsUnder({ x0: x0[wall], z0: z0[wall], x1: x1[wall], z1: z1[wall] })) {
      wallEntries.wall[entry] = wall;
      wallEntries.next[entry] = wallSlots.first[slot];
      wallSlots.first[slot] = ++entry;
    }
  }
}

/** The rows of the added walls that the last `findAdded` found. */
export const foundAdded = new Int32Array(MAX_ADDED_WALLS);
const seenIn = new Float64Array(MAX_ADDED_WALLS);
let searches = 0;

function findInSlot(
  edits: WallEdits,
  slot: number,
  found: number,
  x0: number,
  z0: number,
  x1: number,
  z1: number,
): number {
  const { addedWalls: walls, wallEntries } = edits;
  let count = found;
  for (let entry = edits.wallSlots.first[slot] - 1; entry >= 0; entry = wallEntries.next[entry] - 1) {
    const wall = wallEntries.wall[entry];
    if (walls.x1[wall] < x0 || walls.x0[wall] > x1 || walls.z1[wall] < z0 || walls.z0[wall] > z1) continue;
    if (seenIn[wall] !== searches) foundAdded[count++] = wall;
    seenIn[wall] = searches;
  }
  return count;
}

/** Finds the added walls that touch a rectangle, and returns how many. */
export function findAdded(edits: WallEdits, x0: number, z0: number, x1: number, z1: number): number {
  searches++;
  const west = x0 >> SLOT_SHIFT;
  const north = z0 >> SLOT_SHIFT;
  const east = Math.min(x1 >> SLOT_SHIFT, west + GRID_MASK);
  const south = Math.min(z1 >> SLOT_SHIFT, north + GRID_MASK);
  let count = findInSlot(edits, LONG_WALLS, 0, x0, z0, x1, z1);
  for (let row = north; row <= south; row++)
    for (let column = west; column <= east; column++)
      count = findInSlot(edits, slotAt(column, row), count, x0, z0, x1, z1);
  return count;
}

function noteEdit(edits: WallEdits): void {
  edits.totals.wallsEdition[0]++;
  indexAddedWalls(edits);
}

/** Returns its id. The first walls have theirs from 1, in order, and none is used twice. */
export function insertWall(edits: WallEdits, wall: Wall): number {
  const { addedWalls, firstWalls, totals } = edits;
  const row = totals.addedWalls[0]++;
  addedWalls.id[row] = firstWalls.isRemoved.length + ++totals.wallsEverAdded[0];
  for (const name of ['x0', 'z0', 'x1', 'z1', 'height'] as const) addedWalls[name][row] = wall[name];
  noteEdit(edits);
  return addedWalls.id[row];
}

/** The wall must be standing. */
export function deleteWall(edits: WallEdits, id: number): void {
  const { addedWalls, firstWalls, totals } = edits;
  if (id <= firstWalls.isRemoved.length) firstWalls.isRemoved[id - 1] = 1;
  else {
    const row = addedWalls.id.indexOf(id);
    for (const column of Object.values(addedWalls)) column.copyWithin(row, row + 1, totals.addedWalls[0]);
    totals.addedWalls[0]--;
  }
  noteEdit(edits);
}
