import { encodeSnapshot, type TileUpdate } from '../../proto/encoder.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import { type LastSend, NO_SEND } from '../../workers/stream/tiles.ts';
import { readForBand } from './band-reads.ts';
import { PackedChain } from './packed-chain.ts';
import { NO_TILES, type Watcher } from './watcher.ts';

/** The tiles that some views touch, and those of their watchers who are to get a binary frame. */
export interface TileGroup {
  tiles: number[];
  creatures: number;
  watchers: Watcher[];
}

type Updates = Map<number, TileUpdate>;

function tilesOf(groups: TileGroup[]): Set<number> {
  const watched = new Set<number>();
  for (const { tiles } of groups) for (const index of tiles) watched.add(index);
  return watched;
}

function updatesOf({ tiles }: TileGroup, updates: Updates): TileUpdate[] {
  return tiles.map((index) => updates.get(index)).filter((update) => update !== undefined);
}

/** A chain of binary sends. Each tile is encoded once a send, and each frame built once, however many watch it. */
export class TileStream {
  private readonly pool: WorldPool;
  private readonly fog: Fog;
  private readonly chain: PackedChain;
  private sent: Updates = new Map();
  private sentAt = 0;
  /** Tiles encoded outside the chain, which a crowd that joins within one tick shares. */
  private fresh = { tick: -1, updates: new Map() as Updates };

  constructor(pool: WorldPool, fog: Fog) {
    this.pool = pool;
    this.fog = fog;
    this.chain = new PackedChain(pool);
  }

  async send(tick: number, groups: TileGroup[]): Promise<void> {
    const header = { tick, elapsed: tick - this.sentAt, tilesEast: this.pool.world.tilesEast };
    const [encoded, details] = await Promise.all([
      this.encodeChanges(tilesOf(groups), header.elapsed),
      this.encodeDetails(groups),
    ]);
    this.sent = new Map(encoded.map((update) => [update.index, update]));
    this.sentAt = tick;
    this.fresh.updates.clear();
    for (const group of groups) {
      const shown = updatesOf(group, this.sent);
      const knownTiles = new Set(shown.map(({ index }) => index));
      // Those who shared a group in the last send hold the very same set.
      const [plain, detailed] = [0, 1].map(() => new Map<ReadonlySet<number>, Uint8Array>());
      for (const watcher of group.watchers) {
        const [frames, extra] = watcher.wantsDetails ? [detailed, details] : [plain];
        const frame = frames.get(watcher.knownTiles) ?? encodeSnapshot(header, shown, watcher.knownTiles, extra);
        frames.set(watcher.knownTiles, frame);
        watcher.show(tick, frame, knownTiles);
      }
    }
  }

  /** Keyframes, outside the chain, whose deltas build on its own last send and not on these. */
  async sendWhole(tick: number, groups: TileGroup[]): Promise<void> {
    if (this.fresh.tick !== tick) this.fresh = { tick, updates: new Map() };
    const { updates } = this.fresh;
    const lacking = new Set([...tilesOf(groups)].filter((index) => !updates.has(index)));
    if (lacking.size > 0) for (const update of await this.encodeWhole(lacking)) updates.set(update.index, update);
    const header = { tick, elapsed: tick, tilesEast: this.pool.world.tilesEast };
    const details = await this.encodeDetails(groups);
    for (const group of groups) {
      const frames = new Map<boolean, Uint8Array>();
      for (const watcher of group.watchers) {
        const { wantsDetails } = watcher;
        const frame =
          frames.get(wantsDetails) ??
          encodeSnapshot(header, updatesOf(group, updates), NO_TILES, wantsDetails ? details : undefined);
        frames.set(wantsDetails, frame);
        watcher.show(tick, frame);
      }
    }
  }

  private async encodeDetails(groups: TileGroup[]): Promise<Map<number, Uint8Array> | undefined> {
    const tiles = [...tilesOf(groups.filter(({ watchers }) => watchers.some(({ wantsDetails }) => wantsDetails)))];
    return tiles.length === 0 ? undefined : readForBand(this.pool, 'encodeTileDetails', { fog: this.fog, tiles });
  }

  private encodeChanges(watched: Set<number>, elapsed: number): Promise<TileUpdate[]> {
    if (this.fog === null) return this.chain.encode(watched, elapsed);
    const keyframes = new Map(Array.from(this.sent.values(), ({ index, keyframe }) => [index, keyframe]));
    return this.encodeSight(this.fog, watched, { keyframes, elapsed });
  }

  private encodeWhole(watched: Set<number>): Promise<TileUpdate[]> {
    if (this.fog !== null) return this.encodeSight(this.fog, watched, NO_SEND);
    return this.pool.read('encodeTiles', [...watched]);
  }

  private async encodeSight(band: number, watched: Set<number>, last: LastSend): Promise<TileUpdate[]> {
    return watched.size === 0 ? [] : readForBand(this.pool, 'encodeBandTiles', { band, last });
  }
}
