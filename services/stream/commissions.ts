import type { Missile, Rect } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { gridOver } from '../../workers/stream/density.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import { type Claim, Ration } from './ration.ts';
import type { Watcher } from './watcher.ts';

/** Costs are in creatures written as JSON. A task costs this much by itself, and so does a band's sight. */
const TASK_COST = 50;
const JSON_BYTES_A_CREATURE = 170;
const OVERVIEW_COST = 500;
const COST_OF_COUNTING = 1 / 40;

interface Commission extends Claim {
  key: string;
  isOverview: boolean;
  watchers: Watcher[];
  make(): Promise<Uint8Array>;
}

/** The pictures that are made to order: JSON snapshots and overviews. Watchers who ask for the same one share it. */
export class Commissions {
  private readonly pool: WorldPool;
  private readonly fog: Fog;
  private readonly ration = new Ration();
  private readonly asked = new Map<string, Commission>();
  /** Everyone starts by looking at the whole world, so a crowd that joins asks for the same again and again. */
  private latest: { key: string; tick: number; bytes: Promise<Uint8Array> } | undefined;

  constructor(pool: WorldPool, fog: Fog) {
    this.pool = pool;
    this.fog = fog;
  }

  askForSnapshot(watcher: Watcher, inTiles: number): void {
    const question = { rect: watcher.rect, fog: this.fog };
    // Its tiles may hold far more than its rect, so its last snapshot is the better guide.
    const isAsBefore = !watcher.viewChanged && watcher.overviewAt === null;
    const creatures = isAsBefore ? watcher.shownBytes / JSON_BYTES_A_CREATURE : inTiles;
    // Under fog, the pace of its snapshots must not tell a band how many are out of sight.
    const cost = TASK_COST + (this.fog === null ? creatures : 0);
    this.add(watcher, question, cost, () => this.pool.read('encodeJsonSnapshot', question));
  }

  askForOverview(watcher: Watcher, rect: Rect, creatures: number): void {
    const question = { grid: gridOver(rect), json: watcher.json };
    const cost = OVERVIEW_COST + creatures * COST_OF_COUNTING;
    this.add(watcher, question, cost, () => this.pool.read('encodeDensity', question));
  }

  /** Sends what has been asked for since the last call. */
  async deliver(tick: number, missiles: Missile[], isRationed: boolean): Promise<void> {
    const asked = [...this.asked.values()];
    this.asked.clear();
    const granted = new Set(isRationed ? this.ration.grant(asked) : asked);
    const deliveries = asked.map(async (commission) => {
      const { key, isOverview, watchers, make } = commission;
      if (!granted.has(commission)) {
        for (const watcher of watchers) watcher.skip();
        return;
      }
      for (const watcher of watchers) {
        watcher.overviewAt = isOverview ? tick : null;
        watcher.viewChanged = false;
        watcher.showMissiles(tick, missiles);
      }
      if (this.latest?.key !== key || this.latest.tick !== tick) this.latest = { key, tick, bytes: make() };
      const bytes = await this.latest.bytes;
      for (const watcher of watchers) watcher.show(tick, bytes);
    });
    await Promise.all(deliveries);
  }

  private add(watcher: Watcher, question: object, cost: number, make: Commission['make']): void {
    const key = JSON.stringify(question);
    const isOverview = 'grid' in question;
    const commission = this.asked.get(key) ?? { key, cost, since: Infinity, isOverview, watchers: [], make };
    commission.since = Math.min(commission.since, watcher.shownAt);
    commission.watchers.push(watcher);
    this.asked.set(key, commission);
  }
}
