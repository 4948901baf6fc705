import type { BandMessage, IncidentReport, Receipt, Welcome } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { avatarsOf, nameOfBand, TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import { type Incident, reportIncident } from '../../workers/stream/witness.ts';
import type { Viewpoint } from '../access/viewpoint.ts';
import { Backlog } from './backlog.ts';
import { readForBand } from './band-reads.ts';
import { onceATick } from './once-a-tick.ts';
import type { OrderTracker, UnnumberedReceipt } from './order-tracker.ts';
import { textOf, type Watcher } from './watcher.ts';

/** Working out what a band saw has a cost, so it stops this long after the last client left. Receipts are always kept. */
const LINGER_TICKS = 300 * TICKS_PER_SECOND;

/** The receipts and events of one viewpoint. It outlives connections, and has its own `seq`, so a gap tells a band nothing. */
export class Channel {
  readonly viewpoint: Viewpoint;
  readonly watchers = new Set<Watcher>();
  readonly backlog: Backlog;
  readonly greeting: () => Promise<Pick<Welcome, 'tick' | 'lead' | 'party' | 'focus'>>;
  isRecording = true;
  private lastWatchedAt = 0;
  /** The band's side as it was last reported. Their deaths are told wherever a watcher is looking. */
  side: number[] = [];
  /** For a game: the avatars as of the last tick, who include those that have just died. */
  private avatars: ReadonlyMap<number, unknown> = new Map();
  private readonly pool: WorldPool;
  private readonly orders: OrderTracker;
  private readonly bandName: string | null;

  constructor(pool: WorldPool, orders: OrderTracker, viewpoint: Viewpoint, firstSeq: number) {
    this.backlog = new Backlog(firstSeq);
    this.pool = pool;
    this.orders = orders;
    this.viewpoint = viewpoint;
    this.greeting = onceATick(pool, () => pool.read('greet', viewpoint));
    this.bandName = viewpoint.band === null ? null : nameOfBand(pool.world, viewpoint.band);
  }

  admit(watcher: Watcher): void {
    this.watchers.add(watcher);
    this.isRecording = true;
    this.lastWatchedAt = this.pool.world.tick;
    if (this.viewpoint.isGame) this.avatars = avatarsOf(this.pool.world);
  }

  sendReceipt(notice: UnnumberedReceipt, watchers: Iterable<Watcher> = this.watchers): Receipt {
    const receipt = this.backlog.add(notice);
    const text = textOf(receipt);
    for (const { output } of watchers) output.send(text);
    return receipt;
  }

  async sendIncidents(incidents: Incident[]): Promise<void> {
    const { tick } = this.pool.world;
    if (this.watchers.size > 0) this.lastWatchedAt = tick;
    if (this.isRecording && tick - this.lastWatchedAt > LINGER_TICKS) {
      this.isRecording = false;
      this.backlog.markGap();
    }
    const avatarsBefore = this.avatars;
    if (this.viewpoint.isGame) this.avatars = avatarsOf(this.pool.world);
    const isAvatar = (id: number | null) => id !== null && (this.avatars.has(id) || avatarsBefore.has(id));
    if (!this.isRecording || incidents.length === 0) return;
    const { fog } = this.viewpoint;
    const known =
      fog === null ? incidents.map(reportIncident) : await readForBand(this.pool, 'witness', { band: fog, incidents });
    for (const incident of known) {
      const isAboutAvatar = isAvatar(incident.creature) || ('by' in incident && isAvatar(incident.by));
      this.sendEvent(incident, this.viewpoint.isGame ? isAboutAvatar || 'zone' in incident : this.isOwn(incident));
    }
  }

  /** Tells each of the watchers how its band stands, unless it knows. */
  async sendBand(watchers: Watcher[]): Promise<void> {
    const { band, fog } = this.viewpoint;
    if (band === null || watchers.length === 0) return;
    const { creatures, ...report } = await readForBand(this.pool, 'reportBand', { band, fog });
    this.side = creatures.map(({ creature }) => creature);
    const standing: Omit<BandMessage, 'type' | 'tick'> = {
      ...report,
      creatures: creatures.map((creature) => ({
        ...creature,
        orders: creature.orders.map(({ order, ...rest }) => ({ id: this.orders.idOf(order), ...rest })),
      })),
    };
    const text = JSON.stringify(standing);
    let message: Buffer | undefined;
    for (const watcher of watchers) {
      if (watcher.knownBand === text) continue;
      message ??= textOf({ type: 'band', tick: this.pool.world.tick, ...standing });
      watcher.output.send(message);
      watcher.knownBand = text;
    }
  }

  replay({ output }: Watcher, since: number): void {
    const { missed, lost } = this.backlog.since(since);
    for (const message of missed) output.tell(message);
    output.tell({ type: 'caught-up', seq: this.backlog.seq, lost });
  }

  private isOwn(incident: IncidentReport): boolean {
    if ('band' in incident) return this.bandName !== null && incident.band === this.bandName;
    return incident.kind === 'died' && this.side.includes(incident.creature);
  }

  /** What is its own reaches a watcher wherever that is looking, and however slow it is. */
  private sendEvent(incident: IncidentReport, isOwn: boolean): void {
    const event = this.backlog.add({ type: 'event' as const, ...incident });
    let text: Buffer | undefined;
    for (const watcher of this.watchers) {
      if (!isOwn && (!watcher.watches(incident.x, incident.z) || watcher.output.isSlow)) continue;
      text ??= textOf(event);
      watcher.output.send(text);
    }
  }
}
