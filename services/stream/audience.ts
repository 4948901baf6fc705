import type { Missile } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import { readForBand } from './band-reads.ts';
import { Commissions } from './commissions.ts';
import { LIMITS } from './limits.ts';
import { onceATick } from './once-a-tick.ts';
import { type Scene, TileStream } from './tile-stream.ts';
import { NO_TILES, type Watcher } from './watcher.ts';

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
  private readonly commissions: Commissions;
  private readonly missiles: () => Promise<Missile[]>;

  constructor(pool: WorldPool, fog: Fog) {
    this.pool = pool;
    this.fog = fog;
    this.tiles = new TileStream(pool, fog);
    this.commissions = new Commissions(pool, fog);
    this.missiles = onceATick(pool, () => readForBand(pool, 'missilesInFlight', fog));
  }

  /** Whole pictures, outside the round of sends. */
  async sendKeyframes(watchers: Watcher[]): Promise<void> {
    const { tick } = this.pool.world;
    for (const watcher of watchers) watcher.overviewAt = null;
    const missiles = await this.missilesFor(watchers);
    const scenes = this.sort(tick, watchers, missiles);
    await Promise.all([this.tiles.sendWhole(tick, scenes), this.commissions.deliver(tick, missiles, false)]);
  }

  /** Only a clock needs them rationed: whoever asks for a step can wait. */
  async sendSnapshots(tick: number, isRationed: boolean): Promise<void> {
    const watchers = [...this.watchers];
    const missiles = await this.missilesFor(watchers);
    const scenes = this.sort(tick, watchers, missiles);
    await Promise.all([this.tiles.send(tick, scenes), this.commissions.deliver(tick, missiles, isRationed)]);
  }

  private async missilesFor(watchers: Watcher[]): Promise<Missile[]> {
    const areAny = watchers.length > 0 && this.pool.world.totals.missiles[0] > 0;
    return areAny ? this.missiles() : [];
  }

  /** Decides what each watcher gets. Returns the scenes that are wanted in binary, and commissions the rest. */
  private sort(tick: number, watchers: Watcher[], missiles: Missile[]): Scene[] {
    const scenes = new Map<string, Scene>();
    for (const watcher of watchers) {
      if (watcher.wire.isSlow) {
        watcher.isBehind = true;
        watcher.skip();
        continue;
      }
      const scene = scenes.get(watcher.span) ?? this.sceneOf(watcher);
      scenes.set(watcher.span, scene);
      if (watcher.rect && this.needsOverview(watcher, scene)) {
        watcher.held = NO_TILES;
        const rest = watcher.viewChanged ? OVERVIEW_REST : TICKS_PER_SECOND;
        if (watcher.overviewAt === null || tick - watcher.overviewAt >= rest)
          this.commissions.askForOverview(watcher, watcher.rect, scene.creatures);
      } else if (watcher.json) {
        this.commissions.askForSnapshot(watcher, scene.creatures);
      } else {
        watcher.overviewAt = null;
        watcher.showMissiles(tick, missiles);
        scene.watchers.push(watcher);
      }
    }
    return [...scenes.values()].filter((scene) => scene.watchers.length > 0);
  }

  private sceneOf(watcher: Watcher): Scene {
    const { count } = this.pool.world.tiles;
    const tiles = watcher.tilesInView();
    return { tiles, creatures: tiles.reduce((sum, index) => sum + count[index], 0), watchers: [] };
  }

  private needsOverview(watcher: Watcher, { creatures }: Scene): boolean {
    // Under fog, even the switch to an overview would tell of creatures out of sight.
    if (this.fog !== null) return false;
    const limit = LIMITS.creaturesInView * (watcher.overviewAt === null || watcher.viewChanged ? 1 : THINNED);
    return watcher.wantsDensity || creatures > limit;
  }
}
