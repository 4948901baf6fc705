import type { Rect, World } from '../sim/index.ts';
import { CELL_SHIFT, clamp, haloOf, speciesOf, TILE_SHIFT } from '../sim/index.ts';

/** A world cut into strips across its longer side. */
export interface Partition {
  /** The coordinate that the borders are values of. */
  axis: 'x' | 'z';
  /** Rising, and on the edges of index cells. Shard n owns from border n - 1 up to border n. */
  borders: number[];
  halo: number;
}

const CELL = 1 << CELL_SHIFT;
const TILE = 1 << TILE_SHIFT;
/** Beyond any world, with room to add a halo in 32 bits. */
const OUTSIDE = 2 ** 30;

export function axisOf({ terrain }: World): Partition['axis'] {
  return terrain.width > terrain.depth ? 'x' : 'z';
}

const lengthOfAxis = ({ terrain }: World) => Math.max(terrain.width, terrain.depth);

/** A strip that is narrower than the halo would be held whole by both its neighbours. */
export const narrowestStrip = (halo: number): number => Math.ceil(halo / CELL) * CELL;

export function widestStrip(world: World, shards: number): number {
  return Math.floor(lengthOfAxis(world) / shards / CELL) * CELL;
}

export function mostShardsFor(world: World, halo = haloOf(world.settings, speciesOf(world))): number {
  return Math.max(1, Math.floor(lengthOfAxis(world) / narrowestStrip(halo)));
}

export function rectAlong(axis: Partition['axis'], from: number, to: number): Rect {
  return axis === 'x' ? { x0: from, x1: to, z0: 0, z1: OUTSIDE } : { x0: 0, x1: OUTSIDE, z0: from, z1: to };
}

/** What a shard owns, and with a margin, that much more on both sides. Edges are included. */
export function stripOfShard({ axis, borders }: Partition, shard: number, margin = 0): Rect {
  return rectAlong(axis, (borders[shard - 1] ?? 0) - margin, (borders[shard] ?? OUTSIDE) - 1 + margin);
}

/** Its strip and its halo. */
export const heldBy = (partition: Partition, shard: number): Rect => stripOfShard(partition, shard, partition.halo);

export function contains({ x0, z0, x1, z1 }: Rect, x: number, z: number): boolean {
  return x >= x0 && x <= x1 && z >= z0 && z <= z1;
}

export function intersection(a: Rect, b: Rect): Rect | null {
  const [x0, z0, x1, z1] = [Math.max(a.x0, b.x0), Math.max(a.z0, b.z0), Math.min(a.x1, b.x1), Math.min(a.z1, b.z1)];
  return x0 <= x1 && z0 <= z1 ? { x0, z0, x1, z1 } : null;
}

/** The parts of one strip that lie before and after another. */
export function outsideOf(axis: Partition['axis'], strip: Rect, other: Rect): Rect[] {
  const sides = [rectAlong(axis, 0, other[`${axis}0`] - 1), rectAlong(axis, other[`${axis}1`] + 1, OUTSIDE)];
  return sides.flatMap((side) => intersection(strip, side) ?? []);
}

/** The part of `owner`'s strip of which `holder` keeps ghosts, if any. */
export function ghostArea(partition: Partition, owner: number, holder: number): Rect | null {
  return owner === holder ? null : intersection(stripOfShard(partition, owner), heldBy(partition, holder));
}

/** Adds up a figure for each tile across the strips, which leaves one for each tile along the axis. */
export function profileOf(world: World, byTile: ArrayLike<number>): number[] {
  const isX = axisOf(world) === 'x';
  const profile = new Array<number>(isX ? world.tilesEast : world.tilesSouth).fill(0);
  for (let tile = 0; tile < byTile.length; tile++)
    profile[isX ? tile % world.tilesEast : Math.floor(tile / world.tilesEast)] += byTile[tile];
  return profile;
}

/** The borders that give each shard an equal part of a profile of the load, as far as the narrowest strip allows. */
export function evenBorders(world: World, load: number[], shards: number, halo: number): number[] {
  const length = lengthOfAxis(world);
  const least = Math.min(narrowestStrip(halo), widestStrip(world, shards));
  const total = load.reduce((sum, part) => sum + part);
  const borders: number[] = [];
  let [tile, before] = [0, 0];
  for (let shard = 1; shard < shards; shard++) {
    const wanted = (total * shard) / shards;
    while (tile < load.length - 1 && before + load[tile] < wanted) before += load[tile++];
    const even = total === 0 ? (length * shard) / shards : TILE * (tile + (wanted - before) / load[tile]);
    const border = clamp(even, (borders.at(-1) ?? 0) + least, length - (shards - shard) * least);
    borders.push(Math.floor(border / CELL) * CELL);
  }
  return borders;
}
