import type { ServerMessage } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { namesOfBands, TICKS_PER_SECOND, type WorldEvent } from '../../workers/sim/index.ts';
import type { Fog } from '../../workers/stream/fog.ts';
import type { Viewpoint } from '../access/viewpoint.ts';
import { senderOf } from '../access/viewpoint.ts';
import { Audience } from './audience.ts';
import { Channel } from './channel.ts';
import { EditNews } from './edit-news.ts';
import { OrderTracker } from './order-tracker.ts';
import { summariseSpecies } from './species-summary.ts';
import { textOf, type Watcher } from './watcher.ts';

const keyOf = (viewpoint: Viewpoint) => `${senderOf(viewpoint)} ${viewpoint.fog}`;

/** Tells everyone connected what each tick brought: receipts, then events, then their band, then snapshots. */
export class Broadcast {
  readonly orders = new OrderTracker();
  private readonly pool: WorldPool;
  private readonly channels = new Map<string, Channel>();
  private readonly audiences = new Map<Fog, Audience>();
  /** Those whose band has just had an order applied, and who get a snapshot whether or not one is due. */
  private readonly eager = new Set<Fog>();
  private knownBands: number;
  private knownSpecies: number;
  private readonly editNews: EditNews;
  private readonly firstSeq: number;

  constructor(pool: WorldPool, firstSeq = 0) {
    this.firstSeq = firstSeq;
    this.pool = pool;
    this.editNews = new EditNews(pool.world);
    this.knownBands = pool.world.totals.bands[0];
    this.knownSpecies = pool.world.totals.speciesEdition[0];
  }

  /** Whether hits and deaths are worth collecting. */
  get isWatched(): boolean {
    return [...this.channels.values()].some(({ isRecording }) => isRecording);
  }

  /** Whether a batch of ticks must stop at each event: what a band saw depends on where everyone stood. */
  get witnesses(): boolean {
    return [...this.channels.values()].some(({ isRecording, viewpoint }) => isRecording && viewpoint.fog !== null);
  }

  /** The bands that have a player connected. */
  get bandsPresent(): Set<number> {
    return new Set(
      [...this.channels.values()].flatMap(({ viewpoint, watchers }) => (watchers.size ? (viewpoint.band ?? []) : [])),
    );
  }

  channelOf(viewpoint: Viewpoint): Channel {
    const channel =
      this.channels.get(keyOf(viewpoint)) ?? new Channel(this.pool, this.orders, viewpoint, this.firstSeq);
    this.channels.set(keyOf(viewpoint), channel);
    return channel;
  }

  socketsOf(band: number): number {
    return this.channelsOfBand(band).reduce((sum, { watchers }) => sum + watchers.size, 0);
  }

  /** Its members and allies, as last reported to its players. */
  sideSizeOf(band: number): number {
    return Math.max(0, ...this.channelsOfBand(band).map(({ side }) => side.length));
  }

  /** The channels of those who command a band: under its fog, and seeing all. GAME has only the second. */
  channelsOfBand(band: number): Channel[] {
    return [band, null].flatMap((fog) => this.channels.get(keyOf({ band, fog })) ?? []);
  }

  private audienceOf(fog: Fog): Audience {
    const audience = this.audiences.get(fog) ?? new Audience(this.pool, fog);
    this.audiences.set(fog, audience);
    return audience;
  }

  join(watcher: Watcher, viewpoint: Viewpoint): void {
    this.channelOf(viewpoint).admit(watcher);
    this.audienceOf(viewpoint.fog).watchers.add(watcher);
  }

  leave(watcher: Watcher, viewpoint: Viewpoint): void {
    this.channelOf(viewpoint).watchers.delete(watcher);
    this.audienceOf(viewpoint.fog).watchers.delete(watcher);
  }

  sendEarly({ viewpoint, watchers }: Channel): void {
    // A game shares its audience with every spectator, for whom an extra snapshot is too expensive.
    if (watchers.size > 0 && !viewpoint.isGame) this.eager.add(viewpoint.fog);
  }

  announce(message: ServerMessage): void {
    const text = textOf(message);
    for (const { watchers } of this.audiences.values()) for (const { output } of watchers) output.send(text);
  }

  /** The next tick waits for this, so it may read the world. */
  async afterTicks(events: WorldEvent[], hasLostBand: boolean): Promise<void> {
    const { world } = this.pool;
    if (hasLostBand || world.totals.bands[0] !== this.knownBands)
      this.announce({ type: 'bands', bands: namesOfBands(world) });
    this.knownBands = world.totals.bands[0];
    if (world.totals.speciesEdition[0] !== this.knownSpecies)
      this.announce({ type: 'species', species: summariseSpecies(world) });
    this.knownSpecies = world.totals.speciesEdition[0];
    for (const message of this.editNews.take()) this.announce(message);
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

  /** The same for one watcher. */
  async showAfreshTo(watcher: Watcher, viewpoint: Viewpoint): Promise<void> {
    await this.audienceOf(viewpoint.fog).send('keyframe', [watcher]);
    await this.channelOf(viewpoint).sendBand([watcher]);
  }

  private async sendBands(fogs: Fog[]): Promise<void> {
    const channels = [...this.channels.values()].filter(
      ({ viewpoint }) => viewpoint.band !== null && fogs.includes(viewpoint.fog),
    );
    await Promise.all(channels.map((channel) => channel.sendBand([...channel.watchers])));
  }
}
