import type { ColumnArray, Columns, Creature, TableName, World } from '../sim/index.ts';
import { DEFERRED_SLOTS, NOBODY, NONE, scatter, TABLES, WAYPOINTS, WORLD_WIDE_COLUMNS } from '../sim/index.ts';
import type { Patches } from './patches.ts';
import { applyPatch, blankLike, differences, isSparse, valuesAt } from './patches.ts';

/**
 * Creatures as they travel between a coordinator and its shards. Each has its own order of rows, so a message knows a
 * creature by its key, which is its row at the coordinator.
 */

/** Turns a row into a key, or the reverse. It is not asked about NOBODY. */
export type Translate = (creature: number) => number;

/** At the coordinator, a row is its own key. */
export const asIs: Translate = (creature) => creature;

/** Some rows of one table. For creatures `at` holds keys, and for entries their places, which are the same everywhere. */
export interface Rows {
  at: Int32Array;
  columns: Record<string, ColumnArray>;
}

const ENTRY_TABLES = ['orders', 'deferred', 'routes', 'waypoints'] as const;

/** Whole creatures, with their entries in the side tables. */
export type Records = {
  creatures: Rows;
  /** Columns in which nearly every row has the default value, sent as the exceptions alone. */
  sparse?: Patches;
} & Partial<Record<(typeof ENTRY_TABLES)[number], Rows>>;

const stateColumnsOf = (table: TableName) =>
  Object.entries(TABLES[table] as Columns).flatMap(([name, { isState }]) => (isState ? name : []));

/** Only the coordinator walks a herd's list of members. */
export const RECORD_COLUMNS = stateColumnsOf('creatures').filter((name) => name !== 'nextInHerd');

/** Those that phases may change, and so of which a creature's shard has the truth. */
export const LOCAL_COLUMNS = RECORD_COLUMNS.filter((name) => !(WORLD_WIDE_COLUMNS as readonly string[]).includes(name));

export const columnsOf = (world: World, table: TableName): Record<string, ColumnArray> => world[table];

export const holdsRows = (table: TableName, name: string): boolean => (TABLES[table] as Columns)[name].type === 'row';

export function translated(
  creatures: ColumnArray,
  translate: Translate,
  result: Int32Array = new Int32Array(creatures.length),
): Int32Array {
  for (let place = 0; place < result.length; place++)
    result[place] = creatures[place] === NOBODY ? NOBODY : translate(creatures[place]);
  return result;
}

export function packRows(
  world: World,
  table: TableName,
  rows: ArrayLike<number>,
  keyOf: Translate,
  names: readonly string[] = Object.keys(TABLES[table]),
): Rows {
  const at = rows instanceof Int32Array ? rows : Int32Array.from(rows);
  const columns: Rows['columns'] = {};
  for (const name of at.length > 0 ? names : []) {
    const values = valuesAt(columnsOf(world, table)[name], at);
    columns[name] = holdsRows(table, name) ? translated(values, keyOf) : values;
  }
  return { at, columns };
}

/** Writes them to the rows `at`. */
export function unpackRows(world: World, table: TableName, { at, columns }: Rows, rowOf: Translate): void {
  for (const [name, values] of Object.entries(columns))
    scatter(columnsOf(world, table)[name], holdsRows(table, name) ? translated(values, rowOf) : values, at);
}

/** For a table that is a list, such as the requests. */
export function appendRows(
  world: World,
  table: 'requests' | 'wounds' | 'missiles',
  rows: Rows,
  rowOf: Translate,
): void {
  const at = rows.at.map(() => world.totals[table][0]++);
  unpackRows(world, table, { ...rows, at }, rowOf);
}

function entriesOf(
  { creatures, routes }: World,
  rows: ArrayLike<Creature>,
): Record<(typeof ENTRY_TABLES)[number], number[]> {
  const entries: ReturnType<typeof entriesOf> = { orders: [], deferred: [], routes: [], waypoints: [] };
  for (let place = 0; place < rows.length; place++) {
    const [entry, route] = [creatures.orders[rows[place]], creatures.route[rows[place]]];
    if (entry !== NONE) entries.orders.push(entry);
    if (route !== NONE) entries.routes.push(route);
  }
  for (const entry of entries.orders)
    for (let slot = 0; slot < DEFERRED_SLOTS; slot++) entries.deferred.push(entry * DEFERRED_SLOTS + slot);
  for (const route of entries.routes)
    for (let step = 0; step < routes.count[route]; step++) entries.waypoints.push(route * WAYPOINTS + step);
  return entries;
}

/** Fewer creatures than this are not worth making smaller. */
const MANY = 1000;

function initialColumn(name: string, like: ColumnArray, length: number): ColumnArray {
  return blankLike(like, length).fill((TABLES.creatures as Columns)[name].initial);
}

function takeSparseColumns({ columns }: Rows): Patches {
  const sparse: Patches = {};
  for (const [name, values] of Object.entries(columns)) {
    const at = differences(values, initialColumn(name, values, values.length), values.length) ?? new Int32Array(0);
    if (!isSparse(at, values, values.length)) continue;
    sparse[name] = { at, values: valuesAt(values, at) };
    delete columns[name];
  }
  return sparse;
}

/** `keyOf` is asked about the creatures that these refer to, and `keys` are their own. */
export function packRecords(
  world: World,
  rows: Int32Array,
  keys: Int32Array,
  keyOf: Translate,
  names: readonly string[],
): Records {
  const records: Records = { creatures: { ...packRows(world, 'creatures', rows, keyOf, names), at: keys } };
  if (rows.length >= MANY) records.sparse = takeSparseColumns(records.creatures);
  const entries = entriesOf(world, rows);
  for (const table of ENTRY_TABLES)
    if (entries[table].length > 0) records[table] = packRows(world, table, entries[table], keyOf);
  return records;
}

/** Returns the creatures' rows. The caller puts them in the index. */
export function unpackRecords(world: World, records: Records, rowOf: Translate): Int32Array {
  const at = translated(records.creatures.at, rowOf);
  unpackRows(world, 'creatures', { ...records.creatures, at }, rowOf);
  for (const [name, patch] of Object.entries(records.sparse ?? {})) {
    const values = initialColumn(name, patch.values, at.length);
    applyPatch(values, patch);
    unpackRows(world, 'creatures', { at, columns: { [name]: values } }, rowOf);
  }
  for (const table of ENTRY_TABLES) if (records[table]) unpackRows(world, table, records[table], rowOf);
  return at;
}

/** The places from 0 up to `count` that pass a test. */
export function placesWhere(count: number, passes: (place: number) => boolean): number[] {
  const places: number[] = [];
  for (let place = 0; place < count; place++) if (passes(place)) places.push(place);
  return places;
}
