import type { TileUpdate } from '../../proto/encoder.ts';
import { encodeUpdate } from '../../proto/encoder.ts';
import type { TileColumns } from '../../proto/tile.ts';
import { allocateTile, tileOver } from '../../proto/tile.ts';
import { acrossShards } from '../queries/across-shards.ts';
import type { World } from '../sim/index.ts';
import { gather } from '../sim/index.ts';
import { sortById } from './area.ts';
import { NO_SEND, quantise, rowsInTile } from './tiles.ts';

/** Everything in some tiles, end to end. The nth has the slots from `starts[n]` up to `starts[n + 1]`, in id order. */
export interface QuantisedTiles {
  columns: TileColumns;
  starts: Int32Array;
}

/** It may give more slots than it is asked for. */
type Allocate = (slots: number) => TileColumns;

export function quantiseHeld(
  world: World,
  tiles: ArrayLike<number>,
  allocate: Allocate = allocateTile,
): QuantisedTiles {
  const rowsByTile = Array.from(tiles, (index) => sortById(world, rowsInTile(world, index)));
  const starts = new Int32Array(tiles.length + 1);
  for (const [place, rows] of rowsByTile.entries()) starts[place + 1] = starts[place] + rows.length;
  const columns = allocate(starts[tiles.length]);
  for (const [place, rows] of rowsByTile.entries()) quantise(world, rows, null, columns, starts[place]);
  return { columns, starts };
}

/** A border may cut a tile, whose creatures then come from two shards. */
function merge(parts: QuantisedTiles[], tiles: number, allocate: Allocate): QuantisedTiles {
  const slots = parts.reduce((sum, { starts }) => sum + starts[tiles], 0);
  const [joined, columns] = [allocateTile(slots), allocate(slots)];
  const names = Object.keys(joined) as (keyof TileColumns)[];
  const offsets = [0];
  for (const [place, part] of parts.entries()) {
    for (const name of names) joined[name].set(part.columns[name], offsets[place]);
    offsets.push(offsets[place] + part.starts[tiles]);
  }
  const [order, starts] = [new Int32Array(slots), new Int32Array(tiles + 1)];
  for (let tile = 0, end = 0; tile < tiles; starts[++tile] = end) {
    for (const [place, part] of parts.entries())
      for (let slot = part.starts[tile]; slot < part.starts[tile + 1]; slot++) order[end++] = offsets[place] + slot;
    if (!parts.some((part) => part.starts[tile + 1] - part.starts[tile] === end - starts[tile]))
      order.subarray(starts[tile], end).sort((a, b) => joined.id[a] - joined.id[b]);
  }
  for (const name of names) gather(joined[name], columns[name].subarray(0, slots), order);
  return { columns, starts };
}

/** Shards quantise their own, which is a small part of what it takes to load them. */
export function quantiseTiles(
  world: World,
  tiles: ArrayLike<number>,
  allocate: Allocate = allocateTile,
): QuantisedTiles {
  if (!world.shards) return quantiseHeld(world, tiles, allocate);
  return merge(acrossShards(world, quantiseHeld, tiles), tiles.length, allocate);
}

/** Keyframes of everything in the given tiles. */
export function encodeTiles(world: World, tiles: number[]): TileUpdate[] {
  const { columns, starts } = quantiseTiles(world, tiles);
  const { buffer } = columns.id;
  return tiles.map((index, place) =>
    encodeUpdate(index, tileOver(buffer, starts[place], starts[place + 1]), null, NO_SEND.elapsed),
  );
}
