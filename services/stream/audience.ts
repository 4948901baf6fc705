import type { WorldPool } from '../../workers/pool.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/math/units.ts';
import { gridOver } from '../../workers/stream/density.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import { LIMITS } from './limits.ts';
import { TileStream } from './tile-stream.ts';
import type { Watcher } from './watcher.ts';

/** A crowded view must thin to this share of the limit before it gets creatures again, or it would flicker. */
const THINNED = 0.9;
/** An overview is costly, so even a view that keeps changing waits this many ticks for the next. */
const OVERVIEW_REST = 4;

/** The watchers who may know the same things: one band's under fog, or all those who see everything. */
export class Audience {
  readonly watchers = new Set<Watcher>();
  private readonly pool: WorldPool;
  private readonly fog: Fog;
  private readonly tiles: TileStream;

  constructor(pool: WorldPool, fog: Fog) {
    this.pool = pool;
    this.fog = fog;
    this.tiles = new TileStream(pool, fog);
  }

  /** A whole picture for one watcher, outside the round of sends. */
  async sendKeyframe(watcher: Watcher): Promise<void> {
    const { tick } = this.pool.world;
    watcher.held = new Set();
    watcher.overviewAt = null;
    await this.send(tick, [watcher], new TileStream(this.pool, this.fog));
    // The shared stream's deltas build on its own last send, not on this one.
    watcher.held = new Set();
  }

  sendSnapshots(tick: number): Promise<void> {
    return this.send(tick, this.watchers, this.tiles);
  }

  private async send(tick: number, watchers: Iterable<Watcher>, stream: TileStream): Promise<void> {
    const views = new Map<Watcher, number[]>();
    const sends: Promise<void>[] = [];
    // Watchers that ask for the same thing share one answer.
    const answers = new Map<string, Promise<Uint8Array>>();
    const share = (watcher: Watcher, question: object, ask: () => Promise<Uint8Array>) => {
      const key = JSON.stringify(question);
      const answer = answers.get(key) ?? ask();
      answers.set(key, answer);
      sends.push(answer.then((bytes) => watcher.show(bytes)));
    };
    const missiles = this.pool.world.totals.missiles[0] > 0 ? await this.pool.read('missilesInFlight', this.fog) : [];
    for (const watcher of watchers) {
      const { rect, json } = watcher;
      const tiles = watcher.tilesInView();
      if (watcher.isSlow) {
        watcher.held = new Set();
      } else if (rect && this.needsOverview(watcher, tiles)) {
        watcher.held = new Set();
        const rest = watcher.viewChanged ? OVERVIEW_REST : TICKS_PER_SECOND;
        if (watcher.overviewAt !== null && tick - watcher.overviewAt < rest) continue;
        watcher.overviewAt = tick;
        watcher.viewChanged = false;
        const question = { grid: gridOver(rect), json };
        share(watcher, question, () => this.pool.read('encodeDensity', question));
      } else {
        watcher.overviewAt = null;
        watcher.showMissiles(tick, missiles);
        const question = { rect, fog: this.fog };
        if (json) share(watcher, question, () => this.pool.read('encodeJsonSnapshot', question));
        else views.set(watcher, tiles);
      }
    }
    await Promise.all([...sends, stream.send(tick, views)]);
  }

  private needsOverview(watcher: Watcher, tiles: number[]): boolean {
    // Under fog, even the switch to an overview would tell of creatures out of sight.
    if (this.fog !== null) return false;
    const { count } = this.pool.world.tiles;
    const limit = LIMITS.creaturesInView * (watcher.overviewAt === null || watcher.viewChanged ? 1 : THINNED);
    return watcher.wantsDensity || tiles.reduce((sum, index) => sum + count[index], 0) > limit;
  }
}
