import { cache, type Table } from '../tables/table.ts';

/** An index cell is 256 ft a side, and a tile 4,096 ft. Both are aligned to the world, not to map squares. */
export const CELL_SHIFT = 16;
export const TILE_SHIFT = 20;

/** The spatial index's own columns. They are rebuilt, not moved, when rows are re-sorted. */
export const LISTING_COLUMNS = {
  cell: cache('i32'),
  /** The next row in the same cell, plus one. */
  next: cache('i32'),
  /** Its bit in the cell's `kinds`. */
  kind: cache('i32'),
  /** How much more room than `bodyRoom` there is to all but its known neighbours. */
  roomBeyond: cache('i16'),
};

export const CELL_COLUMNS = {
  /** Pairs of (first row plus one, the kinds of creature present), side by side because a search reads both. */
  entries: cache('i32'),
};

/** Blocks of index cells, which the stream uses as its tiles. */
export const TILE_COLUMNS = {
  /** The living and carcasses. */
  count: cache('i32'),
  /** The census is sorted by tile. This is where the tile's groups end. */
  censusEnd: cache('i32'),
};

/** What the spatial index needs of a world. */
export interface Space {
  readonly creatures: { readonly x: Int32Array; readonly z: Int32Array };
  readonly listing: Table<typeof LISTING_COLUMNS>;
  readonly cells: Table<typeof CELL_COLUMNS>;
  readonly tiles: Table<typeof TILE_COLUMNS>;
  /** The rows that have left their cell in this tick, and how many. */
  readonly lists: { readonly crossings: Int32Array };
  readonly totals: { readonly crossings: Int32Array };
  readonly cellsEast: number;
  readonly cellsSouth: number;
  readonly tilesEast: number;
  readonly tilesSouth: number;
  /** What this thread's last search found. */
  readonly found: Int32Array;
}
