import { encodeSnapshot, type TileUpdate } from '../../proto/encoder.ts';
import type { WorldPool } from '../../workers/pool.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import type { Watcher } from './watcher.ts';

/** Less than this is not worth a second worker's task. */
const CREATURES_PER_TASK = 1000;

/** A chain of binary sends. Each tile is encoded once a send, however many watch it. */
export class TileStream {
  private readonly pool: WorldPool;
  private readonly fog: Fog;
  private keyframes = new Map<number, Uint8Array>();
  private sentAt = 0;

  constructor(pool: WorldPool, fog: Fog) {
    this.pool = pool;
    this.fog = fog;
  }

  /** `views` holds the tiles that each watcher is to get. */
  async send(tick: number, views: Map<Watcher, number[]>): Promise<void> {
    const header = { tick, elapsed: tick - this.sentAt, tilesEast: this.pool.world.tilesEast };
    const encoded = views.size === 0 ? [] : await this.encode(new Set([...views.values()].flat()), header.elapsed);
    const updates = new Map(encoded.map((update) => [update.index, update]));
    this.keyframes = new Map(encoded.map(({ index, keyframe }) => [index, keyframe]));
    this.sentAt = tick;
    for (const [watcher, tiles] of views) {
      const shown = tiles.flatMap((index) => updates.get(index) ?? []);
      watcher.show(encodeSnapshot(header, shown, watcher.held));
      watcher.held = new Set(shown.map(({ index }) => index));
    }
  }

  private async encode(watched: Set<number>, elapsed: number): Promise<TileUpdate[]> {
    if (this.fog !== null) {
      return this.pool.read('encodeBandTiles', { band: this.fog, last: { keyframes: this.keyframes, elapsed } });
    }
    const tasks = this.shareOut(watched).map((tiles) => {
      const keyframes = new Map<number, Uint8Array>();
      for (const index of tiles) {
        const keyframe = this.keyframes.get(index);
        if (keyframe) keyframes.set(index, keyframe);
      }
      return this.pool.read('encodeTiles', { tiles, last: { keyframes, elapsed } });
    });
    return (await Promise.all(tasks)).flat();
  }

  /** Cuts the tiles into at most one share a worker, of about as many creatures each. */
  private shareOut(tiles: Set<number>): number[][] {
    const { count } = this.pool.world.tiles;
    const total = [...tiles].reduce((sum, index) => sum + count[index], 0);
    const perShare = Math.max(CREATURES_PER_TASK, total / this.pool.workers);
    const shares: number[][] = [];
    let dealt = 0;
    for (const index of tiles) {
      if (dealt >= shares.length * perShare) shares.push([]);
      shares[shares.length - 1].push(index);
      dealt += count[index];
    }
    return shares;
  }
}
