/** A table is a set of columns in shared memory. Layout, hashing and re-sorting all derive from its declaration. */
const ARRAYS = {
  u8: Uint8Array,
  u16: Uint16Array,
  i16: Int16Array,
  i32: Int32Array,
  f64: Float64Array,
  /** A creature's row, or NOBODY. Remapped when rows move, and hashed as the id that it stands for. */
  row: Int32Array,
};

interface ArrayOf {
  u8: Uint8Array;
  u16: Uint16Array;
  i16: Int16Array;
  i32: Int32Array;
  f64: Float64Array;
  row: Int32Array;
}

export type ColumnType = keyof ArrayOf;
export type ColumnArray = ArrayOf[ColumnType];

export interface Column<Type extends ColumnType = ColumnType> {
  readonly type: Type;
  /** What a new row holds. */
  readonly initial: number;
  /** False for caches and scratch, which never change a result and so are neither saved nor hashed. */
  readonly isState: boolean;
  /** True for a place in a side table, or a count of them. It is saved, but depends on the layout and so is not hashed. */
  readonly isSlot?: boolean;
  /** For a column of codes, the list of names that they index. It is stored and hashed by name. */
  readonly names?: string;
}

export type Columns = Readonly<Record<string, Column>>;
export type Table<Declared extends Columns> = { readonly [Name in keyof Declared]: ArrayOf[Declared[Name]['type']] };

export const NOBODY = -1;
/** No entry in a side table. */
export const NONE = -1;
/** A tick so long ago that every timer started then has run out. */
export const NEVER = -0x2000_0000;

export function state<Type extends ColumnType>(type: Type, initial = type === 'row' ? NOBODY : 0): Column<Type> {
  return { type, initial, isState: true };
}

/** A new row holds the first name of the list. */
export function named(names: string): Column<'u8'> {
  return { ...state('u8'), names };
}

export function slot(initial = 0): Column<'i32'> {
  return { ...state('i32', initial), isSlot: true };
}

export function cache<Type extends ColumnType>(type: Type, initial = 0): Column<Type> {
  return { type, initial, isState: false };
}

export const CACHE_LINE = 64;

/** An odd number of cache lines, so that the same row of different columns falls in different cache sets. */
function bytesOfColumn(column: Column, rows: number): number {
  return (Math.ceil((rows * ARRAYS[column.type].BYTES_PER_ELEMENT) / CACHE_LINE) | 1) * CACHE_LINE;
}

export function bytesOfTable(columns: Columns, rows: number): number {
  return Object.values(columns).reduce((sum, column) => sum + bytesOfColumn(column, rows), 0);
}

export function viewOf(type: ColumnType, buffer: ArrayBufferLike, offset: number, rows: number): ColumnArray {
  return new ARRAYS[type](buffer as ArrayBuffer, offset, rows);
}

export function openTable<Declared extends Columns>(
  columns: Declared,
  rows: number,
  { buffer, byteOffset }: Uint8Array,
): Table<Declared> {
  let offset = byteOffset;
  const views = Object.entries(columns).map(([name, column]) => {
    const view = viewOf(column.type, buffer, offset, rows);
    offset += bytesOfColumn(column, rows);
    return [name, view];
  });
  return Object.fromEntries(views);
}

/** Puts every column of rows `from` up to `to` back to its initial value. */
export function resetRows<Declared extends Columns>(
  columns: Declared,
  table: Table<Declared>,
  from: number,
  to: number,
) {
  for (const name in columns) table[name].fill(columns[name].initial, from, to);
}

/** Fills `values` from those rows. There is a loop for each width, since V8 makes one that has met them all three times slower. */
export function gather(column: ColumnArray, values: ColumnArray, rows: Int32Array): void {
  const { length, BYTES_PER_ELEMENT: width } = values;
  if (width === 1) for (let place = 0; place < length; place++) values[place] = column[rows[place]];
  else if (width === 2) for (let place = 0; place < length; place++) values[place] = column[rows[place]];
  else if (width === 4) for (let place = 0; place < length; place++) values[place] = column[rows[place]];
  else for (let place = 0; place < length; place++) values[place] = column[rows[place]];
}

/** The reverse of `gather`. */
export function scatter(column: ColumnArray, values: ColumnArray, rows: Int32Array): void {
  const { length, BYTES_PER_ELEMENT: width } = values;
  if (width === 1) for (let place = 0; place < length; place++) column[rows[place]] = values[place];
  else if (width === 2) for (let place = 0; place < length; place++) column[rows[place]] = values[place];
  else if (width === 4) for (let place = 0; place < length; place++) column[rows[place]] = values[place];
  else for (let place = 0; place < length; place++) column[rows[place]] = values[place];
}
