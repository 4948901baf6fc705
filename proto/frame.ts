import type { FrameDetails } from './details.ts';
import type { NameTables, SnapshotCreature } from './messages.ts';
import { GROUND_STEPS, HEADING_STEPS, HEIGHT_STEPS, SHARE_STEPS, TILE_FEET, type TileColumns } from './tile.ts';

/**
 * A decoded binary snapshot: every creature in the tiles that the view touches, as columns. A creature's place in them
 * changes from frame to frame, so match by id. Each column is new and has its own buffer, which may be transferred.
 */
export interface Frame extends Partial<FrameDetails> {
  type: 'frame';
  tick: number;
  count: number;
  id: Float64Array;
  /** In feet. */
  x: Float64Array;
  z: Float64Array;
  y: Float32Array;
  lift: Float32Array;
  /** In degrees clockwise from north. */
  heading: Float32Array;
  /** Indexes into the name tables of `welcome`. A band of -1 is none. */
  species: Uint8Array;
  role: Uint8Array;
  band: Int16Array;
  action: Uint8Array;
  sneak: Uint8Array;
  /** Whether it is young or winding up, and what it holds. See snapshot.fbs. */
  marks: Uint8Array;
  /** 1 or 0. */
  alive: Uint8Array;
  /** From 0 to 1. Fatigue and sneak are 0 where they are not told. */
  health: Float32Array;
  fatigue: Float32Array;
}

const COPIED = ['id', 'species', 'role', 'band', 'action', 'sneak', 'marks', 'alive'] as const;

export function frameOf(tick: number, tilesEast: number, tiles: Map<number, TileColumns>): Frame {
  let count = 0;
  for (const tile of tiles.values()) count += tile.id.length;
  const frame: Frame = {
    type: 'frame',
    tick,
    count,
    id: new Float64Array(count),
    x: new Float64Array(count),
    z: new Float64Array(count),
    y: new Float32Array(count),
    lift: new Float32Array(count),
    heading: new Float32Array(count),
    species: new Uint8Array(count),
    role: new Uint8Array(count),
    band: new Int16Array(count),
    action: new Uint8Array(count),
    sneak: new Uint8Array(count),
    marks: new Uint8Array(count),
    alive: new Uint8Array(count),
    health: new Float32Array(count),
    fatigue: new Float32Array(count),
  };
  let place = 0;
  for (const [index, tile] of tiles) {
    const west = (index % tilesEast) * TILE_FEET;
    const north = Math.floor(index / tilesEast) * TILE_FEET;
    for (const name of COPIED) frame[name].set(tile[name], place);
    for (let slot = 0; slot < tile.id.length; slot++, place++) {
      frame.x[place] = west + tile.x[slot] / GROUND_STEPS;
      frame.z[place] = north + tile.z[slot] / GROUND_STEPS;
      frame.y[place] = tile.y[slot] / HEIGHT_STEPS;
      frame.lift[place] = tile.lift[slot] / HEIGHT_STEPS;
      frame.heading[place] = (tile.heading[slot] * 360) / HEADING_STEPS;
      frame.health[place] = tile.health[slot] / SHARE_STEPS;
      frame.fatigue[place] = tile.fatigue[slot] / SHARE_STEPS;
    }
  }
  return frame;
}

/** A frame's creatures in the shape of a JSON snapshot's, in id order. Binary frames carry no names. */
export function creaturesOf(frame: Frame, names: NameTables): SnapshotCreature[] {
  const { velocityX, velocityZ, meat, threat } = frame;
  const creatures = Array.from(frame.id, (id, place): SnapshotCreature => {
    const band = frame.band[place] < 0 ? null : names.bands[frame.band[place]];
    return {
      id,
      species: names.species[frame.species[place]].name,
      role: names.roles[frame.role[place]],
      band,
      x: frame.x[place],
      y: frame.y[place],
      z: frame.z[place],
      lift: frame.lift[place],
      heading: frame.heading[place],
      action: names.actions[frame.action[place]],
      alive: frame.alive[place] === 1,
      health: frame.health[place],
      ...((band !== null || names.roles[frame.role[place]] === 'avatar') && {
        sneak: names.sneaks[frame.sneak[place]],
        fatigue: frame.fatigue[place],
        ...(threat && { threat: threat[place] || null }),
      }),
      ...(velocityX && velocityZ && { velocity: [velocityX[place], velocityZ[place]] }),
      ...(meat && frame.alive[place] === 0 && { meat: meat[place] }),
    };
  });
  return creatures.sort((a, b) => a.id - b.id);
}
