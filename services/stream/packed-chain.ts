import type { TileUpdate } from '../../proto/encoder.ts';
import { encodeTile, tileOver } from '../../proto/tile.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import type { PackedTiles, TilePack } from '../../workers/stream/tile-packs.ts';

/** Less than this is not worth a second worker's task. */
const CREATURES_PER_TASK = 1000;

/** Good until the send after next, which writes over its pack. */
class PackedUpdate implements TileUpdate {
  readonly index: number;
  readonly delta: Uint8Array | null;
  readonly entered: Uint8Array | null;
  private readonly pack: TilePack;
  private readonly place: number;
  private whole: Uint8Array | null = null;

  constructor({ pack, deltas, deltaStarts, entered }: PackedTiles, place: number) {
    const [start, end] = [deltaStarts[place], deltaStarts[place + 1]];
    this.index = pack.tiles[place];
    this.delta = end > start ? deltas.subarray(start, end) : null;
    this.entered = entered.get(this.index) ?? null;
    this.pack = pack;
    this.place = place;
  }

  get keyframe(): Uint8Array {
    const { buffer, starts } = this.pack;
    this.whole ??= encodeTile(this.index, tileOver(buffer, starts[this.place], starts[this.place + 1]));
    return this.whole;
  }
}

/** Has the workers encode everything in some tiles, each time as a change from the time before. */
export class PackedChain {
  private readonly pool: WorldPool;
  private last: TilePack[] = [];
  private spent: TilePack[] = [];

  constructor(pool: WorldPool) {
    this.pool = pool;
  }

  async encode(watched: Set<number>, elapsed: number): Promise<TileUpdate[]> {
    const { last, spent } = this;
    const tasks = this.shareOut(watched).map((tiles, share) =>
      this.pool.read('packTiles', { tiles, last, elapsed, spent: spent.at(share)?.buffer }),
    );
    const shares = await Promise.all(tasks);
    this.spent = last;
    this.last = shares.map(({ pack }) => pack);
    return shares.flatMap((share) => Array.from(share.pack.tiles, (_, place) => new PackedUpdate(share, place)));
  }

  /** Cuts the tiles into at most one share a worker, of about as many creatures each. */
  private shareOut(tiles: Set<number>): Int32Array[] {
    const { count } = this.pool.world.tiles;
    // In the world's order, so that neighbours in memory go to one worker.
    const ordered = Int32Array.from(tiles).sort();
    const total = ordered.reduce((sum, index) => sum + count[index], 0);
    const perShare = Math.max(CREATURES_PER_TASK, total / this.pool.workers);
    const starts: number[] = [];
    let dealt = 0;
    for (let place = 0; place < ordered.length; place++) {
      if (dealt >= starts.length * perShare) starts.push(place);
      dealt += count[ordered[place]];
    }
    return starts.map((start, share) => ordered.slice(start, starts[share + 1]));
  }
}
