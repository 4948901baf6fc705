/**
 * The spectators' stream may cover the whole world at every send, so its tiles lie end to end in shared columns.
 * Nothing is allocated or copied between threads for a tile, and a keyframe is made only if somebody lacks it.
 */

import { type Run, writeDelta } from '../../proto/delta.ts';
import { BYTES_PER_SLOT, encodeTile, pickSlots, tileOver } from '../../proto/tile.ts';
import { ByteWriter } from '../../proto/varint.ts';
import type { World } from '../sim/index.ts';
import { quantiseTiles } from './quantised-tiles.ts';

/** Room to grow, so that a buffer can be used again. */
const HEADROOM = 1.25;

/** Tile `tiles[n]` has the slots from `starts[n]` up to `starts[n + 1]`. */
export interface TilePack {
  buffer: SharedArrayBuffer;
  tiles: Int32Array;
  starts: Int32Array;
}

export interface PackRequest {
  tiles: Int32Array;
  /** What the stream last sent, `elapsed` ticks ago. Workers keep no stream state. */
  last: TilePack[];
  elapsed: number;
  /** That of an older pack, which is no longer needed. */
  spent?: SharedArrayBuffer;
}

export interface PackedTiles {
  pack: TilePack;
  /** The records end to end, cut by `deltaStarts`. A tile that was not in the last send has an empty one. */
  deltas: Uint8Array;
  deltaStarts: Int32Array;
  /** By tile. */
  entered: Map<number, Uint8Array>;
}

const out = new ByteWriter();

function runsOf(packs: TilePack[]): Map<number, Run> {
  const runs = new Map<number, Run>();
  for (const { buffer, tiles, starts } of packs) {
    const columns = tileOver(buffer);
    for (let place = 0; place < tiles.length; place++)
      runs.set(tiles[place], { columns, start: starts[place], end: starts[place + 1] });
  }
  return runs;
}

function bufferFor(slots: number, spent?: SharedArrayBuffer): SharedArrayBuffer {
  if (spent && spent.byteLength >= slots * BYTES_PER_SLOT) return spent;
  return new SharedArrayBuffer(Math.ceil(slots * HEADROOM) * BYTES_PER_SLOT);
}

export function packTiles(world: World, { tiles, last, elapsed, spent }: PackRequest): PackedTiles {
  const { columns, starts } = quantiseTiles(world, tiles, (slots) => tileOver(bufferFor(slots, spent)));
  const buffer = columns.id.buffer as SharedArrayBuffer;
  const sent = runsOf(last);
  const deltaStarts = new Int32Array(tiles.length + 1);
  const entered = new Map<number, Uint8Array>();
  for (let place = 0; place < tiles.length; place++) {
    const index = tiles[place];
    const run = { columns, start: starts[place], end: starts[place + 1] };
    const before = sent.get(index);
    const entering = before ? writeDelta(out, index, before, run, elapsed) : [];
    if (entering.length > 0) entered.set(index, encodeTile(index, pickSlots(columns, entering)));

    deltaStarts[place + 1] = out.length;
  }
  return { pack: { buffer, tiles, starts }, deltas: out.take(), deltaStarts, entered };
}
