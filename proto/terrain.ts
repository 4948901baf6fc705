/** The answer to `GET /api/terrain`: the terrain's own samples round a rect, and what stands on it. All lengths are in feet. */

import type { Rect, WallShape } from './messages.ts';

export const DEFAULT_TERRAIN_SAMPLES = 256;
export const MAX_TERRAIN_SAMPLES = 1024;
/** Trees and rocks are given for a rect with no side longer than this. */
export const MAX_PROPS_SIDE = 4096;
export const MAX_WALLS = 20_000;

/**
 * Sample (column, row) stands at `origin + [column, row] * cell`, and is `values[row * columns + column]`.
 * Samples past the world's edge repeat the nearest one, as they do for creatures.
 */
export interface SampleGrid<Values> {
  origin: [number, number];
  cell: [number, number];
  /** Every `stride`th sample of the terrain is given. At 1, the grid is exactly what creatures walk on. */
  stride: number;
  columns: number;
  rows: number;
  values: Values;
}

export type { WallShape };

/** An upright cylinder. A tree's is its trunk. */
export interface PropShape {
  kind: 'tree' | 'rock';
  x: number;
  z: number;
  radius: number;
  height: number;
}

export interface ShelterSite {
  x: number;
  z: number;
}

/** Those that touch the rect, each whole. Null means not given, and an empty list that there are none. */
export interface Obstacles {
  /** At most `MAX_WALLS`: the longest. */
  walls: WallShape[] | null;
  wallsLeftOut: number;
  props: PropShape[] | null;
}

export interface TerrainWindow<Heights = number[], Cover = number[]> extends Obstacles {
  /** The rect asked for, cut to the world. */
  rect: Rect;
  size: [number, number];
  /** The lowest and highest ground in the whole world. */
  minHeight: number;
  maxHeight: number;
  /** Rise over run. A quad of four height samples that is steeper at its centre is a cliff. */
  cliffGrade: number;
  /** A wall no higher than this is a step, which creatures walk onto. */
  stepHeight: number;
  /** The ground is bilinear between samples. */
  heights: SampleGrid<Heights>;
  /** Indexes into `coverNames`. Of the four samples round a point, the kind with the most bilinear weight wins. */
  cover: SampleGrid<Cover>;
  coverNames: string[];
  /** Exact rectangles of cover over the grid's. A later one wins. */
  patches: { cover: number; rect: Rect }[];
  /** Those that stand in the rect. They block nothing. */
  shelters: ShelterSite[];
}

export type PackedTerrain = TerrainWindow<Float32Array, Uint8Array>;

const LENGTH_BYTES = 4;

// Node and browsers both have these, and the language's own library declares neither.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

/** `format=binary`: a uint32 length, that much JSON without the `values`, float32 heights, then a byte a cover sample. */
export function encodeTerrain(terrain: TerrainWindow<ArrayLike<number>, ArrayLike<number>>): Uint8Array {
  const json = new TextEncoder().encode(
    JSON.stringify(terrain, (key, value) => (key === 'values' ? undefined : value)),
  );
  const heights = Float32Array.from(terrain.heights.values);
  const heightsAt = LENGTH_BYTES + json.length;
  const bytes = new Uint8Array(heightsAt + heights.byteLength + terrain.cover.values.length);
  new DataView(bytes.buffer).setUint32(0, json.length, true);
  bytes.set(json, LENGTH_BYTES);
  bytes.set(new Uint8Array(heights.buffer), heightsAt);
  bytes.set(terrain.cover.values, heightsAt + heights.byteLength);
  return bytes;
}

/** Each `values` has a buffer of its own, which may be transferred. */
export function decodeTerrain(buffer: ArrayBuffer): PackedTerrain {
  const heightsAt = LENGTH_BYTES + new DataView(buffer).getUint32(0, true);
  const terrain: PackedTerrain = JSON.parse(
    new TextDecoder().decode(new Uint8Array(buffer.slice(LENGTH_BYTES, heightsAt))),
  );
  const coverAt = heightsAt + terrain.heights.columns * terrain.heights.rows * Float32Array.BYTES_PER_ELEMENT;
  terrain.heights.values = new Float32Array(buffer.slice(heightsAt, coverAt));
  terrain.cover.values = new Uint8Array(buffer.slice(coverAt, coverAt + terrain.cover.columns * terrain.cover.rows));
  return terrain;
}
