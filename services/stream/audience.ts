import type { Missile, Rect } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import { gridOver } from '../../workers/stream/density.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import { tilesInSightOf } from '../../workers/stream/fog.ts';
import { BINARY_VIEWS, JSON_VIEWS, LIMITS } from '../access/limits.ts';
import { readForBand } from './band-reads.ts';
import { onceATick } from './once-a-tick.ts';
import { type TileGroup, TileStream } from './tile-stream.ts';
import { ViewBudget, type ViewRequest } from './view-budget.ts';
import { NO_TILES, type Watcher } from './watcher.ts';

/** A crowded view must thin to this share of the limit before it gets creatures again, or it would flicker. */
const THINNED = 0.9;
/** An overview is costly, so even a view that keeps changing waits this many ticks for the next. */
const OVERVIEW_REST = 4;

// Costs are counted in creatures, as the budgets are.
const TASK_COST = 50;
const OVERVIEW_COST = 500;
const COUNTING_SHARE = 1 / 40;
/** Of the cost of encoding a picture, for each socket that it is written to. */
const SOCKET_SHARE = 1 / 100;
const JSON_BYTES_PER_CREATURE = 195;
/** A band's costs depend only on what it has been shown, so that its snapshots' pace tells nothing of the unseen. */
const FOG_COST = { binarySocket: 3000, jsonSocket: 200, jsonView: 1000, perCreature: 3, mostCreatures: 5000 };

/** For a JSON snapshot or an overview, which is encoded for one view. Equal views have the same `key`. */
interface PictureRequest extends ViewRequest {
  key: string;
  isOverview: boolean;
  encode(): Promise<Uint8Array>;
}

/** The watchers who may know the same things: one band's under fog, or all those who see everything. */
export class Audience {
  readonly watchers = new Set<Watcher>();
  private readonly pool: WorldPool;
  private readonly fog: Fog;
  private readonly tiles: TileStream;
  private readonly missiles: () => Promise<Missile[]>;
  private readonly budgets = { binary: new ViewBudget(BINARY_VIEWS), json: new ViewBudget(JSON_VIEWS) };
  /** Everyone starts by looking at the whole world, so a crowd that joins asks for the same picture again and again. */
  private latest: { key: string; tick: number; bytes: Promise<Uint8Array> } | undefined;

  constructor(pool: WorldPool, fog: Fog) {
    this.pool = pool;
    this.fog = fog;
    this.tiles = new TileStream(pool, fog);
    this.missiles = onceATick(pool, () => readForBand(pool, 'missilesInFlight', fog));
  }

  /** Keyframes are sent outside the chain of deltas. Only the clock's sends are budgeted: a step can wait. */
  async send(cause: 'clock' | 'step' | 'keyframe', watchers = [...this.watchers]): Promise<void> {
    const { tick, totals } = this.pool.world;
    if (cause === 'keyframe') for (const watcher of watchers) watcher.overviewAt = null;
    const missiles = watchers.length > 0 && totals.missiles[0] > 0 ? await this.missiles() : [];
    const groups = new Map<string, TileGroup>();
    let { frames, pictures } = this.requestsOf(watchers, groups);
    if (cause === 'clock') [frames, pictures] = [this.budgets.binary.grant(frames), this.budgets.json.grant(pictures)];
    for (const { watcher } of frames) {
      watcher.overviewAt = null;
      watcher.showMissiles(tick, missiles);
      this.groupOf(watcher, groups).watchers.push(watcher);
    }
    const watched = [...groups.values()].filter((group) => group.watchers.length > 0);
    await Promise.all([
      cause === 'keyframe' ? this.tiles.sendWhole(tick, watched) : this.tiles.send(tick, watched),
      this.sendPictures(tick, pictures, missiles),
    ]);
  }

  /** Decides what each watcher should get: a binary frame of tiles, a picture of its own, or nothing. */
  private requestsOf(
    watchers: Watcher[],
    groups: Map<string, TileGroup>,
  ): { frames: ViewRequest[]; pictures: PictureRequest[] } {
    const { tick, tiles } = this.pool.world;
    const [frames, pictures]: [ViewRequest[], PictureRequest[]] = [[], []];
    for (const watcher of watchers) {
      if (watcher.output.isSlow) {
        watcher.isBehind = true;
        watcher.skip();
        continue;
      }
      // Under fog, even the switch to an overview would tell of creatures out of sight.
      const group = this.fog === null ? this.groupOf(watcher, groups) : null;
      if (group && watcher.rect && this.needsOverview(watcher, group)) {
        watcher.knownTiles = NO_TILES;
        const rest = watcher.viewChanged ? OVERVIEW_REST : TICKS_PER_SECOND;
        if (watcher.overviewAt === null || tick - watcher.overviewAt >= rest)
          pictures.push(this.overviewRequest(watcher, watcher.rect, group));
      } else if (watcher.json) pictures.push(this.jsonRequest(watcher, group));
      else {
        const own = group ? group.creatures * SOCKET_SHARE : FOG_COST.binarySocket;
        const parts: ViewRequest['parts'] = group?.tiles.map((tile) => [tile, tiles.count[tile]]) ?? [];
        // Details cost about as much again, to encode and to send.
        if (group && watcher.wantsDetails)
          frames.push({
            watcher,
            own: 2 * own,
            parts: [...parts, ...parts.map(([tile, cost]): [string, number] => [`details ${tile}`, cost])],
          });
        else frames.push({ watcher, own, parts });
      }
    }
    return { frames, pictures };
  }

  private groupOf(watcher: Watcher, groups: Map<string, TileGroup>): TileGroup {
    let group = groups.get(watcher.span);
    if (group) return group;
    const { world } = this.pool;
    const { count } = world.tiles;
    // A bot's view is often the whole world, of which its band sees a tile or two.
    const tiles =
      this.fog === null
        ? watcher.tilesInView()
        : tilesInSightOf(world, this.fog).filter((index) => watcher.touchesTile(index));
    group = { tiles, creatures: tiles.reduce((sum, index) => sum + count[index], 0), watchers: [] };
    groups.set(watcher.span, group);
    return group;
  }

  private needsOverview(watcher: Watcher, { creatures }: TileGroup): boolean {
    const limit = LIMITS.creaturesInView * (watcher.overviewAt === null || watcher.viewChanged ? 1 : THINNED);
    return watcher.wantsDensity || creatures > limit;
  }

  private overviewRequest(watcher: Watcher, rect: Rect, { creatures }: TileGroup): PictureRequest {
    const view = { grid: gridOver(rect), json: watcher.json };
    const key = JSON.stringify(view);
    const parts: ViewRequest['parts'] = [[key, OVERVIEW_COST + creatures * COUNTING_SHARE]];
    return { watcher, own: 0, parts, key, isOverview: true, encode: () => this.pool.read('encodeDensity', view) };
  }

  /** `group` is null under fog. */
  private jsonRequest(watcher: Watcher, group: TileGroup | null): PictureRequest {
    const view = { rect: watcher.rect, fog: this.fog };
    const key = JSON.stringify(view);
    // A view's tiles may hold far more than its rect, so its last snapshot is the better guide.
    const isAsBefore = !watcher.viewChanged && watcher.overviewAt === null;
    const creatures = !group || isAsBefore ? watcher.shownBytes / JSON_BYTES_PER_CREATURE : group.creatures;
    const cost = group
      ? TASK_COST + creatures
      : FOG_COST.jsonView + FOG_COST.perCreature * Math.min(FOG_COST.mostCreatures, creatures);
    const own = group ? creatures * SOCKET_SHARE : FOG_COST.jsonSocket;
    const encode = () => this.pool.read('encodeJsonSnapshot', view);
    return { watcher, own, parts: [[key, cost]], key, isOverview: false, encode };
  }

  private async sendPictures(tick: number, requests: PictureRequest[], missiles: Missile[]): Promise<void> {
    const encoded = new Map(this.latest?.tick === tick ? [[this.latest.key, this.latest.bytes]] : []);
    const sends = requests.map(async ({ watcher, key, isOverview, encode }) => {
      watcher.overviewAt = isOverview ? tick : null;
      watcher.viewChanged = false;
      watcher.showMissiles(tick, missiles);
      const bytes = encoded.get(key) ?? encode();
      encoded.set(key, bytes);
      this.latest = { key, tick, bytes };
      watcher.show(tick, await bytes);
    });
    await Promise.all(sends);
  }
}
