import { ByteBuffer } from 'flatbuffers';
import { applyDelta } from './delta.ts';
import { decodeDetails } from './details.ts';
import { type Frame, frameOf } from './frame.ts';
import type { Density } from './generated/steppe/density.ts';
import type { Details } from './generated/steppe/details.ts';
import { Snapshot } from './generated/steppe/snapshot.ts';
import type { Tile } from './generated/steppe/tile.ts';
import type { Overview } from './messages.ts';
import { columnsOf, mergeTiles, type TileColumns } from './tile.ts';
import { ByteReader } from './varint.ts';

function overviewOf(tick: number, density: Density): Overview {
  return {
    type: 'overview',
    tick,
    origin: [density.x(), density.z()],
    cellSize: density.cellSize(),
    columns: density.columns(),
    rows: density.rows(),
    cells: Array.from(density.cellsArray() ?? []),
    grazers: Array.from(density.grazersArray() ?? []),
    predators: Array.from(density.predatorsArray() ?? []),
    people: Array.from(density.peopleArray() ?? []),
  };
}

function heldTile(tiles: Map<number, TileColumns>, index: number): TileColumns {
  const tile = tiles.get(index);
  if (!tile) throw new Error(`A snapshot changes tile ${index}, which has had no keyframe. Was a frame left out?`);
  return tile;
}

/** Follows one connection's binary frames. It must be given every one, in order. */
export class SnapshotDecoder {
  private tiles = new Map<number, TileColumns>();

  decode(bytes: Uint8Array): Frame | Overview {
    // A copy, because tiles are views of it that need alignment and that later deltas write to.
    const buffer = new ByteBuffer(new Uint8Array(bytes));
    if (bytes.length < 8 || !Snapshot.bufferHasIdentifier(buffer)) throw new Error('This is not a Steppe snapshot.');
    const snapshot = Snapshot.getRootAsSnapshot(buffer);
    const before = this.tiles;
    this.tiles = new Map();

    const density = snapshot.density();
    if (density) return overviewOf(snapshot.tick(), density);

    const deltas = new ByteReader(snapshot.deltasArray() ?? new Uint8Array());
    while (!deltas.ended) {
      const index = deltas.unsigned();
      this.tiles.set(index, applyDelta(deltas, heldTile(before, index), snapshot.elapsed()));
    }
    for (let place = 0; place < snapshot.enteredLength(); place++) {
      const table = snapshot.entered(place) as Tile;
      this.tiles.set(table.index(), mergeTiles(heldTile(this.tiles, table.index()), columnsOf(table)));
    }
    for (let place = 0; place < snapshot.keyframesLength(); place++) {
      const table = snapshot.keyframes(place) as Tile;
      this.tiles.set(table.index(), columnsOf(table));
    }
    const frame = frameOf(snapshot.tick(), snapshot.tilesEast(), this.tiles);
    if (snapshot.detailsLength() === 0) return frame;
    const details = Array.from({ length: snapshot.detailsLength() }, (_, place) => snapshot.details(place) as Details);
    return Object.assign(frame, decodeDetails(details, this.tiles));
  }
}
