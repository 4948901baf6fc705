import { encodeSnapshot, type TileUpdate } from '../../proto/encoder.ts';
import type { WorldPool } from '../../workers/pool.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import { NO_TILES, type Watcher } from './watcher.ts';

/** Less than this is not worth a second worker's task. */
const CREATURES_PER_TASK = 1000;

/** The tiles that some views touch, and those of their watchers who are to get a binary frame. */
export interface Scene {
  tiles: number[];
  creatures: number;
  watchers: Watcher[];
}

type Updates = Map<number, TileUpdate>;

function tilesOf(scenes: Scene[]): Set<number> {
  const watched = new Set<number>();
  for (const { tiles } of scenes) for (const index of tiles) watched.add(index);
  return watched;
}

function updatesOf({ tiles }: Scene, updates: Updates): TileUpdate[] {
  return tiles.map((index) => updates.get(index)).filter((update) => update !== undefined);
}

/** A chain of binary sends. Each tile is encoded once a send, and each frame built once, however many watch it. */
export class TileStream {
  private readonly pool: WorldPool;
  private readonly fog: Fog;
  private sent: Updates = new Map();
  private sentAt = 0;
  /** Tiles encoded outside the chain, which a crowd that joins within one tick shares. */
  private fresh = { tick: -1, updates: new Map() as Updates };

  constructor(pool: WorldPool, fog: Fog) {
    this.pool = pool;
    this.fog = fog;
  }

  async send(tick: number, scenes: Scene[]): Promise<void> {
    const header = { tick, elapsed: tick - this.sentAt, tilesEast: this.pool.world.tilesEast };
    const encoded = scenes.length === 0 ? [] : await this.encode(tilesOf(scenes), this.sent, header.elapsed);
    this.sent = new Map(encoded.map((update) => [update.index, update]));
    this.sentAt = tick;
    this.fresh.updates.clear();
    for (const scene of scenes) {
      const shown = updatesOf(scene, this.sent);
      const held = new Set(shown.map(({ index }) => index));
      // Those who shared a scene in the last send hold the very same set.
      const frames = new Map<ReadonlySet<number>, Uint8Array>();
      for (const watcher of scene.watchers) {
        const frame = frames.get(watcher.held) ?? encodeSnapshot(header, shown, watcher.held);
        frames.set(watcher.held, frame);
        watcher.show(tick, frame, held);
      }
    }
  }

  /** Keyframes, outside the chain, whose deltas build on its own last send and not on these. */
  async sendWhole(tick: number, scenes: Scene[]): Promise<void> {
    if (this.fresh.tick !== tick) this.fresh = { tick, updates: new Map() };
    const { updates } = this.fresh;
    const lacking = new Set([...tilesOf(scenes)].filter((index) => !updates.has(index)));
    if (lacking.size > 0)
      for (const update of await this.encode(lacking, new Map(), 1)) updates.set(update.index, update);
    const header = { tick, elapsed: tick, tilesEast: this.pool.world.tilesEast };
    for (const scene of scenes) {
      const frame = encodeSnapshot(header, updatesOf(scene, updates), NO_TILES);
      for (const watcher of scene.watchers) watcher.show(tick, frame);
    }
  }

  private async encode(watched: Set<number>, sent: Updates, elapsed: number): Promise<TileUpdate[]> {
    const lastOf = (tiles: Iterable<number>) => {
      const keyframes = new Map<number, Uint8Array>();
      for (const index of tiles) {
        const update = sent.get(index);
        if (update) keyframes.set(index, update.keyframe);
      }
      return { keyframes, elapsed };
    };
    if (this.fog !== null) return this.pool.read('encodeBandTiles', { band: this.fog, last: lastOf(sent.keys()) });
    const tasks = this.shareOut(watched).map((tiles) => this.pool.read('encodeTiles', { tiles, last: lastOf(tiles) }));
    return (await Promise.all(tasks)).flat();
  }

  /** Cuts the tiles into at most one share a worker, of about as many creatures each. */
  private shareOut(tiles: Set<number>): number[][] {
    const { count } = this.pool.world.tiles;
    const total = [...tiles].reduce((sum, index) => sum + count[index], 0);
    const perShare = Math.max(CREATURES_PER_TASK, total / this.pool.workers);
    const shares: number[][] = [];
    let dealt = 0;
    // In the world's order, so that neighbours in memory go to one worker.
    for (const index of Int32Array.from(tiles).sort()) {
      if (dealt >= shares.length * perShare) shares.push([]);
      shares[shares.length - 1].push(index);
      dealt += count[index];
    }
    return shares;
  }
}
