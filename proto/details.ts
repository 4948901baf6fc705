import { Builder } from 'flatbuffers';
import { Details } from './generated/steppe/details.ts';
import { copyVector } from './vectors.ts';

/** Steps to a foot a tick, and to one meat. */
export const VELOCITY_STEPS = 256;
export const MEAT_STEPS = 100;

/** The columns of `Details` in snapshot.fbs, for one tile. */
export interface TileDetails {
  velocityX: Int16Array;
  velocityZ: Int16Array;
  carcasses: number[];
  meat: number[];
  threatened: number[];
  threat: number[];
}

/** What a frame has if its connection gets details. */
export interface FrameDetails {
  /** East and south, in feet a tick. */
  velocityX: Float32Array;
  velocityZ: Float32Array;
  /** 0 for the living. */
  meat: Float32Array;
  /** An id, or 0 if there is none or it is not told. */
  threat: Float64Array;
}

const builder = new Builder();

/** A finished FlatBuffer whose root is a `Details`. */
export function encodeDetails(index: number, details: TileDetails): Uint8Array {
  builder.clear();
  const [threat, carcasses, meat, threatened, velocityX, velocityZ] = [
    Float64Array.from(details.threat),
    Uint32Array.from(details.carcasses),
    Uint32Array.from(details.meat),
    Uint32Array.from(details.threatened),
    details.velocityX,
    details.velocityZ,
  ].map((column) => (column.length === 0 ? 0 : copyVector(builder, column)));
  builder.finish(Details.createDetails(builder, index, velocityX, velocityZ, carcasses, meat, threatened, threat));
  return builder.asUint8Array().slice();
}

/** `tiles` are the frame's, in the order of its columns. */
export function decodeDetails(tables: Details[], tiles: Map<number, { id: Float64Array }>): FrameDetails {
  const starts = new Map<number, number>();
  let count = 0;
  for (const [index, { id }] of tiles) {
    starts.set(index, count);
    count += id.length;
  }
  const [velocityX, velocityZ, meat] = [0, 1, 2].map(() => new Float32Array(count));
  const threat = new Float64Array(count);
  for (const table of tables) {
    const start = starts.get(table.index());
    const slots = table.velocityXLength();
    if (start === undefined || slots !== tiles.get(table.index())?.id.length)
      throw new Error(`The details of tile ${table.index()} do not fit its creatures. Was a frame left out?`);
    for (let slot = 0; slot < slots; slot++) {
      velocityX[start + slot] = Number(table.velocityX(slot)) / VELOCITY_STEPS;
      velocityZ[start + slot] = Number(table.velocityZ(slot)) / VELOCITY_STEPS;
    }
    for (let place = 0; place < table.carcassesLength(); place++)
      meat[start + Number(table.carcasses(place))] = Number(table.meat(place)) / MEAT_STEPS;
    for (let place = 0; place < table.threatenedLength(); place++)
      threat[start + Number(table.threatened(place))] = Number(table.threat(place));
  }
  return { velocityX, velocityZ, meat, threat };
}
