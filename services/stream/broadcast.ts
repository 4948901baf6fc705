import type { ServerMessage } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { namesOfBands, TICKS_PER_SECOND, type WorldEvent } from '../../workers/sim/index.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import type { Seat } from '../access/viewpoint.ts';
import { TickProfile } from '../host/monitoring/tick-profile.ts';
import type { TickListener } from '../host/tick-runner.ts';
import { textOf } from '../sockets/socket-writer.ts';
import { Audience } from './audience.ts';
import { Channel } from './channel.ts';
import { OrderBook } from './order-tracker.ts';
import { summariseSpecies } from './species-summary.ts';
import type { Watcher } from './watcher.ts';

const keyOf = ({ band, fog }: Seat) => `${band} ${fog}`;

/** Tells everyone connected what each tick brought: receipts, then events, then their band, then snapshots. */
export class Broadcast implements TickListener {
  readonly orders = new OrderBook();
  readonly profile: TickProfile;
  private readonly pool: WorldPool;
  private readonly channels = new Map<string, Channel>();
  private readonly audiences = new Map<Fog, Audience>();
  /** Those whose band has just had an order applied, and who get a snapshot whether or not one is due. */
  private readonly eager = new Set<Fog>();
  private bandsTold: number;
  private speciesTold: number;
  private readonly firstSeq: number;

  constructor(pool: WorldPool, firstSeq = 0) {
    this.firstSeq = firstSeq;
    this.pool = pool;
    this.profile = new TickProfile(pool.jobsByWorker());
    this.bandsTold = pool.world.totals.bands[0];
    this.speciesTold = pool.world.totals.speciesEdition[0];
  }

  get isWatched(): boolean {
    return [...this.channels.values()].some(({ isRecording }) => isRecording);
  }

  /** What a band saw happen depends on where everyone stood at the time. */
  get witnesses(): boolean {
    return [...this.channels.values()].some(({ isRecording, seat }) => isRecording && seat.fog !== null);
  }

  get bandsPresent(): Set<number> {
    return new Set(
      [...this.channels.values()].flatMap(({ seat, watchers }) => (watchers.size ? (seat.band ?? []) : [])),
    );
  }

  channelOf(seat: Seat): Channel {
    const channel = this.channels.get(keyOf(seat)) ?? new Channel(this.pool, this.orders, seat, this.firstSeq);
    this.channels.set(keyOf(seat), channel);
    return channel;
  }

  socketsOf(band: number): number {
    return this.channelsOfBand(band).reduce((sum, { watchers }) => sum + watchers.size, 0);
  }

  /** The channels of those who command a band: under its fog, and seeing all. */
  channelsOfBand(band: number): Channel[] {
    return [band, null].flatMap((fog) => this.channels.get(keyOf({ band, fog })) ?? []);
  }

  audienceOf(fog: Fog): Audience {
    const audience = this.audiences.get(fog) ?? new Audience(this.pool, fog);
    this.audiences.set(fog, audience);
    return audience;
  }

  join(watcher: Watcher, seat: Seat): void {
    this.channelOf(seat).admit(watcher);
    this.audienceOf(seat.fog).watchers.add(watcher);
  }

  leave(watcher: Watcher, seat: Seat): void {
    this.channelOf(seat).watchers.delete(watcher);
    this.audienceOf(seat.fog).watchers.delete(watcher);
  }

  hurry({ seat, watchers }: Channel): void {
    if (watchers.size > 0) this.eager.add(seat.fog);
  }

  announce(message: ServerMessage): void {
    const text = textOf(message);
    for (const { watchers } of this.audiences.values()) for (const { wire } of watchers) wire.send(text);
  }

  timed(ticks: number, phaseMs: Record<string, number>): void {
    this.profile.add(ticks, phaseMs, this.pool.jobsByWorker());
  }

  async afterTicks(events: WorldEvent[]): Promise<void> {
    const { world } = this.pool;
    if (world.totals.bands[0] !== this.bandsTold) this.announce({ type: 'bands', bands: namesOfBands(world) });
    this.bandsTold = world.totals.bands[0];
    if (world.totals.speciesEdition[0] !== this.speciesTold)
      this.announce({ type: 'species', species: summariseSpecies(world) });
    this.speciesTold = world.totals.speciesEdition[0];
    for (const event of events) {
      const news = this.orders.follow(event);
      if (news) for (const channel of this.channelsOfBand(news.band)) channel.sendReceipt(news.notice);
    }
    const incidents = events.filter((event) => event.kind !== 'order');
    await Promise.all(Array.from(this.channels.values(), (channel) => channel.sendIncidents(incidents)));
  }

  /**
   * At most once a tick. `sendRate` is the clock's, in snapshots to 15 ticks. Without one, everybody is due.
   * Returns whether it was a round for everybody.
   */
  async show(sendRate?: number): Promise<boolean> {
    const { tick } = this.pool.world;
    const sendsBy = (end: number) => Math.floor((end * (sendRate ?? TICKS_PER_SECOND)) / TICKS_PER_SECOND);
    const isRound = sendsBy(tick) > sendsBy(tick - 1);
    // Bands first: theirs is little work, and a player is waiting for it.
    const due = [...(isRound ? this.audiences.keys() : this.eager)].sort((a, b) => (b ?? -1) - (a ?? -1));
    this.eager.clear();
    await this.sendBands(due);
    await Promise.all(due.map((fog) => this.audienceOf(fog).send(sendRate === undefined ? 'step' : 'clock')));
    return isRound;
  }

  /** Whole pictures for everybody, however lately they had one. */
  async showAfresh(): Promise<void> {
    await Promise.all(Array.from(this.audiences.values(), (audience) => audience.send('keyframe')));
    await this.sendBands([...this.audiences.keys()]);
  }

  private async sendBands(fogs: Fog[]): Promise<void> {
    const channels = [...this.channels.values()].filter(({ seat }) => seat.band !== null && fogs.includes(seat.fog));
    await Promise.all(channels.map((channel) => channel.sendBand([...channel.watchers])));
  }
}
