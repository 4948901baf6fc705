import { encodeUpdate, type TileUpdate } from '../../proto/encoder.ts';
import {
  allocateTile,
  GROUND_STEPS,
  HEADING_STEPS,
  HEIGHT_STEPS,
  HELD_SHIFT,
  SHARE_STEPS,
  type TileColumns,
  WINDING_UP,
  YOUNG,
} from '../../proto/tile.ts';
import type { Area } from '../sim/index.ts';
import {
  type Creature,
  FOOT,
  findInRect,
  foundRows,
  heightOf,
  isFighting,
  isYoung,
  Kind,
  Life,
  NOBODY,
  TILE_SHIFT,
  TURN,
  Weapon,
  type World,
  wholeHitPoints,
} from '../sim/index.ts';
import { sortById } from './area.ts';
import { type Fog, isConfided, visibleTo } from './fog.ts';

const TILE_MASK = (1 << TILE_SHIFT) - 1;

/** The keyframes of a stream's last send, by tile, and how many ticks ago that was. Workers keep no stream state. */
export interface LastSend {
  keyframes: Map<number, Uint8Array>;
  elapsed: number;
}

export const NO_SEND: LastSend = { keyframes: new Map(), elapsed: 1 };

/** In a fight a person holds the weapon of its choice, and otherwise the best that it carries. */
function marksOf(world: World, me: Creature): number {
  const { striking, action, weapon, weapons } = world.creatures;
  const carried = isFighting(action[me]) ? weapon[me] : weapons[me];
  const held = carried & Weapon.Spear ? 2 : carried & Weapon.Club ? 1 : carried & Weapon.Rock ? 3 : 0;
  return (isYoung(world, me) ? YOUNG : 0) | (striking[me] === NOBODY ? 0 : WINDING_UP) | (held << HELD_SHIFT);
}

/** Fills every column of the slots from `start` on. */
export function quantise(world: World, rows: Creature[], fog: Fog, tile: TileColumns, start: number): void {
  const { id, x, z, lift, heading, species, role, band, action, life, hitPoints, fatigue, sneak } = world.creatures;
  for (let slot = start; slot < start + rows.length; slot++) {
    const me = rows[slot - start];
    tile.id[slot] = id[me];
    // Rounded down, so that it stays in its tile.
    tile.x[slot] = ((x[me] & TILE_MASK) * GROUND_STEPS) / FOOT;
    tile.z[slot] = ((z[me] & TILE_MASK) * GROUND_STEPS) / FOOT;
    tile.y[slot] = Math.round((heightOf(world, me) * HEIGHT_STEPS) / FOOT);
    tile.lift[slot] = Math.round((lift[me] * HEIGHT_STEPS) / FOOT);
    tile.heading[slot] = Math.round((heading[me] * HEADING_STEPS) / TURN);
    tile.species[slot] = species[me];
    tile.role[slot] = role[me];
    tile.band[slot] = band[me];
    tile.action[slot] = action[me];
    tile.marks[slot] = marksOf(world, me);
    tile.alive[slot] = life[me] === Life.Alive ? 1 : 0;
    // Rounded up, so that only the dead have none.
    tile.health[slot] = Math.ceil((Math.max(0, hitPoints[me]) * SHARE_STEPS) / wholeHitPoints(world, me));
    tile.paceX[slot] = tile.paceZ[slot] = tile.sneak[slot] = tile.fatigue[slot] = 0;
    if (isConfided(world, me, fog)) {
      tile.sneak[slot] = sneak[me];
      tile.fatigue[slot] = Math.round(Math.min(1, fatigue[me] / world.settings.maxFatigue) * SHARE_STEPS);
    }
  }
}

function updateOf(world: World, index: number, rows: Iterable<Creature>, fog: Fog, last: LastSend): TileUpdate {
  const sorted = sortById(world, rows);
  const tile = allocateTile(sorted.length);
  quantise(world, sorted, fog, tile, 0);
  return encodeUpdate(index, tile, last.keyframes.get(index) ?? null, last.elapsed);
}

function areaOfTile(world: World, index: number): Area {
  const [x0, z0] = [(index % world.tilesEast) << TILE_SHIFT, Math.floor(index / world.tilesEast) << TILE_SHIFT];
  return { x0, z0, x1: x0 + TILE_MASK, z1: z0 + TILE_MASK, kinds: Kind.Any };
}

/** Before `rowsInTile`, for all the tiles at once. */
export function loadTiles(world: World, tiles: ArrayLike<number>): void {
  world.shards?.loadAreas(Array.from(tiles, (index) => areaOfTile(world, index)));
}

/** The thread's next search overwrites them. */
export function rowsInTile(world: World, index: number): Int32Array {
  const { x0, z0, x1, z1, kinds } = areaOfTile(world, index);
  return foundRows(world).subarray(0, findInRect(world, x0, z0, x1, z1, kinds));
}

export function groupByTile(world: World, creatures: Iterable<Creature>): Map<number, Creature[]> {
  const { x, z } = world.creatures;
  const rowsByTile = new Map<number, Creature[]>();
  for (const me of creatures) {
    const index = (z[me] >> TILE_SHIFT) * world.tilesEast + (x[me] >> TILE_SHIFT);
    const rows = rowsByTile.get(index);
    if (rows) rows.push(me);
    else rowsByTile.set(index, [me]);
  }
  return rowsByTile;
}

/** What a band can see, in whichever tiles that is. */
export function encodeBandTiles(world: World, { band, last }: { band: number; last: LastSend }): TileUpdate[] {
  const rowsByTile = groupByTile(world, visibleTo(world, band));
  return Array.from(rowsByTile, ([index, rows]) => updateOf(world, index, rows, band, last));
}
