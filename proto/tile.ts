import { Builder, ByteBuffer } from 'flatbuffers';
import { Tile } from './generated/steppe/tile.ts';
import { aligned, copyVector } from './vectors.ts';

export const TILE_FEET = 4096;
/** Steps to the foot along the ground, and upwards. */
export const GROUND_STEPS = 16;
export const HEIGHT_STEPS = 4;
export const HEADING_STEPS = 256;
/** What 1 becomes in `health` and `fatigue`. */
export const SHARE_STEPS = 255;

/** The bits of `marks`. Above them is a place in HELD_NAMES. */
export const YOUNG = 1;
export const WINDING_UP = 2;
export const HELD_SHIFT = 2;
export const HELD_NAMES = ['nothing', 'club', 'spear', 'rock'] as const;

/** The columns of `Tile` in snapshot.fbs, which gives their units. */
const COLUMNS = {
  id: [Float64Array, Tile.addId],
  x: [Uint16Array, Tile.addX],
  z: [Uint16Array, Tile.addZ],
  y: [Int32Array, Tile.addY],
  lift: [Uint16Array, Tile.addLift],
  heading: [Uint8Array, Tile.addHeading],
  species: [Uint8Array, Tile.addSpecies],
  role: [Uint8Array, Tile.addRole],
  band: [Int16Array, Tile.addBand],
  action: [Uint8Array, Tile.addAction],
  sneak: [Uint8Array, Tile.addSneak],
  alive: [Uint8Array, Tile.addAlive],
  health: [Uint8Array, Tile.addHealth],
  fatigue: [Uint8Array, Tile.addFatigue],
  paceX: [Int16Array, Tile.addPaceX],
  paceZ: [Int16Array, Tile.addPaceZ],
  marks: [Uint8Array, Tile.addMarks],
} as const;

type ColumnName = keyof typeof COLUMNS;
const COLUMN_NAMES = Object.keys(COLUMNS) as ColumnName[];
export const BYTES_PER_SLOT = COLUMN_NAMES.reduce((sum, name) => sum + COLUMNS[name][0].BYTES_PER_ELEMENT, 0);
const WIDEST_FIRST = COLUMN_NAMES.toSorted((a, b) => COLUMNS[b][0].BYTES_PER_ELEMENT - COLUMNS[a][0].BYTES_PER_ELEMENT);

/** A tile's creatures, quantised. A slot is a place in its columns, which are in id order. */
export type TileColumns = { [Name in ColumnName]: (typeof COLUMNS)[Name][0]['prototype'] };

/** Every tile has this one's shape, which keeps the loops over their columns fast. */
const SHAPE: Record<string, unknown> = Object.fromEntries(WIDEST_FIRST.map((name) => [name, null]));

/** Some slots, by default all, of a buffer that is cut into columns. */
export function tileOver(buffer: ArrayBufferLike, start = 0, end = buffer.byteLength / BYTES_PER_SLOT): TileColumns {
  const slots = buffer.byteLength / BYTES_PER_SLOT;
  const columns = { ...SHAPE };
  let offset = 0;
  for (const name of WIDEST_FIRST) {
    const Column = COLUMNS[name][0];
    columns[name] = new Column(buffer as ArrayBuffer, offset + start * Column.BYTES_PER_ELEMENT, end - start);
    offset += slots * Column.BYTES_PER_ELEMENT;
  }
  return columns as TileColumns;
}

export function allocateTile(count: number): TileColumns {
  // One buffer for all the columns: allocating buffers is what costs.
  return tileOver(new ArrayBuffer(count * BYTES_PER_SLOT));
}

/** A new tile made of the given slots, in that order. */
export function pickSlots(tile: TileColumns, slots: number[]): TileColumns {
  const picked = allocateTile(slots.length);
  for (const name of COLUMN_NAMES) {
    const from = tile[name];
    const to = picked[name];
    for (let slot = 0; slot < slots.length; slot++) to[slot] = from[slots[slot]];
  }
  return picked;
}

/** The creatures of both, in id order. */
export function mergeTiles(first: TileColumns, second: TileColumns): TileColumns {
  const both = allocateTile(first.id.length + second.id.length);
  for (const name of COLUMN_NAMES) {
    both[name].set(first[name]);
    both[name].set(second[name], first.id.length);
  }
  const slots = Array.from(both.id.keys()).sort((a, b) => both.id[a] - both.id[b]);
  return pickSlots(both, slots);
}

const builder = new Builder();

/** A finished FlatBuffer whose root is a `Tile`. */
export function encodeTile(index: number, tile: TileColumns): Uint8Array {
  builder.clear();
  const vectors = WIDEST_FIRST.map((name) => copyVector(builder, tile[name]));
  Tile.startTile(builder);
  Tile.addIndex(builder, index);
  for (const [place, name] of WIDEST_FIRST.entries()) COLUMNS[name][1](builder, vectors[place]);
  builder.finish(Tile.endTile(builder));
  return builder.asUint8Array().slice();
}

/** Views of the table's own bytes. */
export function columnsOf(table: Tile): TileColumns {
  const columns = { ...SHAPE };
  const slots = table.idLength();
  for (const name of WIDEST_FIRST) {
    const column = table[`${name}Array`]();
    if (column === null) throw new Error(`Tile ${table.index()} has no "${name}" column.`);
    if (column.length !== slots)
      throw new Error(`Tile ${table.index()} has ${slots} ids, but ${column.length} in its "${name}" column.`);
    columns[name] = column;
  }
  return columns as TileColumns;
}

export function decodeTile(bytes: Uint8Array): TileColumns {
  return columnsOf(Tile.getRootAsTile(new ByteBuffer(aligned(bytes))));
}
