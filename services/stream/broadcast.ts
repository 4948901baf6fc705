import type { WorldPool } from '../../workers/pool.ts';
import { TICKS_PER_SECOND } from '../../workers/sim/math/units.ts';
import type { Verdict, WorldEvent } from '../../workers/sim/world/inputs.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import type { TickListener } from '../host/host.ts';
import { type Notice, OrderBook } from '../host/order-book.ts';
import { Audience } from './audience.ts';
import type { Watcher } from './watcher.ts';

/** Whom a connection commands, and through whose eyes it sees. */
export interface Seat {
  band: number | null;
  fog: Fog;
}

/** Tells everyone connected what each tick brought: receipts, then events, then snapshots. */
export class Broadcast implements TickListener {
  readonly sendRate: number;
  private readonly pool: WorldPool;
  private readonly audiences = new Map<Fog, Audience>();
  private readonly orders = new OrderBook();
  /** Those whose band has just had an order applied, and who get a snapshot whether or not one is due. */
  private readonly eager = new Set<Audience>();

  constructor(pool: WorldPool, sendRate: number) {
    this.pool = pool;
    this.sendRate = sendRate;
  }

  get isWatched(): boolean {
    return [...this.audiences.values()].some(({ watchers }) => watchers.size > 0);
  }

  join(watcher: Watcher, { band, fog }: Seat): void {
    this.audienceOf(fog).watchers.set(watcher, band);
  }

  leave(watcher: Watcher, { fog }: Seat): void {
    this.audienceOf(fog).watchers.delete(watcher);
  }

  /** A rejection goes to the sender alone. An accepted order is the whole band's business. */
  answerOrder(sender: Watcher, fog: Fog, order: { id: string; band: number }, verdict: Verdict, tick: number): void {
    const notice = this.orders.enter(order.id, order.band, verdict, tick);
    if (verdict.status === 'rejected') this.audienceOf(fog).sendReceipt(notice, [sender]);
    else for (const audience of this.tellBand(order.band, notice)) this.eager.add(audience);
  }

  async afterTick(tick: number, events: WorldEvent[]): Promise<void> {
    for (const event of events) {
      const news = this.orders.follow(event);
      if (news) this.tellBand(news.band, news.notice);
    }
    const incidents = events.filter((event) => event.kind !== 'order');
    const isDue = this.sendsBy(tick) > this.sendsBy(tick - 1);
    const sends = Array.from(this.audiences.values(), async (audience) => {
      await audience.sendIncidents(incidents);
      if (this.eager.delete(audience) || isDue) await audience.sendSnapshots(tick);
    });
    await Promise.all(sends);
  }

  private sendsBy(tick: number): number {
    return Math.floor((tick * this.sendRate) / TICKS_PER_SECOND);
  }

  /** Returns the audiences in which somebody was told. */
  private tellBand(band: number, notice: Notice): Audience[] {
    const told: Audience[] = [];
    for (const audience of [this.audienceOf(band), this.audienceOf(null)]) {
      const commanders = audience.commanders(band);
      if (commanders.length === 0) continue;
      audience.sendReceipt(notice, commanders);
      told.push(audience);
    }
    return told;
  }

  private audienceOf(fog: Fog): Audience {
    const audience = this.audiences.get(fog) ?? new Audience(this.pool, fog);
    this.audiences.set(fog, audience);
    return audience;
  }
}
