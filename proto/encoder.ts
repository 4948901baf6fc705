import { Builder } from 'flatbuffers';
import { encodeDelta } from './delta.ts';
import { Density } from './generated/steppe/density.ts';
import { Snapshot } from './generated/steppe/snapshot.ts';
import type { Overview } from './messages.ts';
import { decodeTile, encodeTile, type TileColumns } from './tile.ts';
import { copyVector, embedTable, joinVector } from './vectors.ts';

/** One tile at one send, ready to be copied into any number of snapshots. */
export interface TileUpdate {
  index: number;
  /** For a client that lacks the tile. It is also all the state that the next update needs. */
  keyframe: Uint8Array;
  /** For a client that holds the previous keyframe's state. Null if there was none. */
  delta: Uint8Array | null;
  entered: Uint8Array | null;
}

export interface SnapshotHeader {
  tick: number;
  elapsed: number;
  tilesEast: number;
}

export function encodeUpdate(
  index: number,
  tile: TileColumns,
  previous: Uint8Array | null,
  elapsed: number,
): TileUpdate {
  const change = previous && encodeDelta(index, decodeTile(previous), tile, elapsed);
  return {
    index,
    keyframe: encodeTile(index, tile),
    delta: change?.record ?? null,
    entered: change?.entered ? encodeTile(index, change.entered) : null,
  };
}

const builder = new Builder();

function finishSnapshot(): Uint8Array {
  Snapshot.finishSnapshotBuffer(builder, Snapshot.endSnapshot(builder));
  // A socket keeps the bytes that it is given, and the builder is about to be reused.
  return builder.asUint8Array().slice();
}

/** An offset of 0 leaves the field out. */
function embedTiles(tiles: Uint8Array[]): number {
  const tables = tiles.map((tile) => embedTable(builder, tile));
  return tables.length === 0 ? 0 : Snapshot.createKeyframesVector(builder, tables);
}

/** One client's frame. `knownTiles` names the tiles that it got in the stream's previous send. */
export function encodeSnapshot(
  header: SnapshotHeader,
  updates: TileUpdate[],
  knownTiles: ReadonlySet<number>,
  detailsByTile?: ReadonlyMap<number, Uint8Array>,
): Uint8Array {
  const whole: Uint8Array[] = [];
  const records: Uint8Array[] = [];
  const newcomers: Uint8Array[] = [];
  for (const update of updates) {
    // `keyframe` may be a getter that encodes it, so it is read only when it is needed.
    const { index, delta, entered } = update;
    if (delta && knownTiles.has(index)) {
      records.push(delta);
      if (entered) newcomers.push(entered);
    } else whole.push(update.keyframe);
  }
  builder.clear();
  const keyframes = embedTiles(whole);
  const entered = embedTiles(newcomers);
  const details = detailsByTile ? embedTiles(updates.flatMap(({ index }) => detailsByTile.get(index) ?? [])) : 0;
  const deltas = records.length === 0 ? 0 : joinVector(builder, records);
  Snapshot.startSnapshot(builder);
  Snapshot.addTick(builder, header.tick);
  Snapshot.addElapsed(builder, header.elapsed);
  Snapshot.addKeyframes(builder, keyframes);
  Snapshot.addDeltas(builder, deltas);
  Snapshot.addEntered(builder, entered);
  Snapshot.addDetails(builder, details);
  Snapshot.addTilesEast(builder, header.tilesEast);
  return finishSnapshot();
}

export function encodeOverview(overview: Overview): Uint8Array {
  const { origin, cellSize, columns, rows } = overview;
  builder.clear();
  const [cells, grazers, predators, people] = [
    overview.cells,
    overview.grazers,
    overview.predators,
    overview.people,
  ].map((list) => copyVector(builder, Uint32Array.from(list)));
  const density = Density.createDensity(builder, ...origin, cellSize, columns, rows, cells, grazers, predators, people);
  Snapshot.startSnapshot(builder);
  Snapshot.addTick(builder, overview.tick);
  Snapshot.addDensity(builder, density);
  return finishSnapshot();
}
