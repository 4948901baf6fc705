import type { BandMessage, IncidentReport, Receipt, Welcome } from '../../proto/messages.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { nameOfBand, TICKS_PER_SECOND } from '../../workers/sim/index.ts';
import { type Incident, reportIncident } from '../../workers/stream/witness.ts';
import type { Seat } from '../access/viewpoint.ts';
import { textOf } from '../sockets/socket-writer.ts';
import { Backlog } from './backlog.ts';
import { readForBand } from './band-reads.ts';
import { onceATick } from './once-a-tick.ts';
import type { Notice, OrderBook } from './order-tracker.ts';
import type { Watcher } from './watcher.ts';

/** Working out what a band saw has a cost, so it stops this long after the last client left. Receipts are always kept. */
const LINGER_TICKS = 300 * TICKS_PER_SECOND;

/** The receipts and events of one seat. It outlives connections, and has its own `seq`, so a gap tells a band nothing. */
export class Channel {
  readonly seat: Seat;
  readonly watchers = new Set<Watcher>();
  readonly backlog: Backlog;
  readonly greeting: () => Promise<Pick<Welcome, 'tick' | 'lead' | 'party' | 'focus'>>;
  isRecording = true;
  private attendedAt = 0;
  private readonly pool: WorldPool;
  private readonly orders: OrderBook;
  private readonly bandName: string | null;

  constructor(pool: WorldPool, orders: OrderBook, seat: Seat, firstSeq: number) {
    this.backlog = new Backlog(firstSeq);
    this.pool = pool;
    this.orders = orders;
    this.seat = seat;
    this.greeting = onceATick(pool, () => pool.read('greet', seat));
    this.bandName = seat.band === null ? null : nameOfBand(pool.world, seat.band);
  }

  admit(watcher: Watcher): void {
    this.watchers.add(watcher);
    this.isRecording = true;
    this.attendedAt = this.pool.world.tick;
  }

  sendReceipt(notice: Notice, watchers: Iterable<Watcher> = this.watchers): Receipt {
    const receipt = this.backlog.add(notice);
    const text = textOf(receipt);
    for (const { wire } of watchers) wire.send(text);
    return receipt;
  }

  async sendIncidents(incidents: Incident[]): Promise<void> {
    const { tick } = this.pool.world;
    if (this.watchers.size > 0) this.attendedAt = tick;
    if (this.isRecording && tick - this.attendedAt > LINGER_TICKS) {
      this.isRecording = false;
      this.backlog.markGap();
    }
    if (!this.isRecording || incidents.length === 0) return;
    const { fog } = this.seat;
    const known =
      fog === null ? incidents.map(reportIncident) : await readForBand(this.pool, 'witness', { band: fog, incidents });
    for (const incident of known) this.sendEvent(incident);
  }

  /** Tells each of the watchers how its band stands, unless it knows. */
  async sendBand(watchers: Watcher[]): Promise<void> {
    const { band, fog } = this.seat;
    if (band === null || watchers.length === 0) return;
    const { creatures, ...report } = await readForBand(this.pool, 'reportBand', { band, fog });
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
      watcher.wire.send(message);
      watcher.knownBand = text;
    }
  }

  replay({ wire }: Watcher, since: number): void {
    const { missed, lost } = this.backlog.since(since);
    for (const message of missed) wire.tell(message);
    wire.tell({ type: 'caught-up', seq: this.backlog.seq, lost });
  }

  private sendEvent(incident: IncidentReport): void {
    const event = this.backlog.add({ type: 'event' as const, ...incident });
    const isOwn = 'band' in incident && incident.band === this.bandName;
    let text: Buffer | undefined;
    for (const watcher of this.watchers) {
      if (!isOwn && (!watcher.watches(incident.x, incident.z) || watcher.wire.isSlow)) continue;
      text ??= textOf(event);
      watcher.wire.send(text);
    }
  }
}
