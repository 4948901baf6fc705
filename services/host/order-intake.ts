import { createHash } from 'node:crypto';
import type { Order } from '../../proto/schemas.ts';
import type { WorldPool } from '../../workers/pool.ts';
import { idOf, type OrderInput, reject, type Verdict, type World } from '../../workers/sim/index.ts';
import { LIMITS } from '../access/limits.ts';
import { Refusal } from '../client-error.ts';
import type { PastOrder, PastOrders } from '../store/live/past-orders.ts';
import type { Broadcast } from '../stream/broadcast.ts';
import type { Channel } from '../stream/channel.ts';
import type { Notice } from '../stream/order-tracker.ts';
import type { Watcher } from '../stream/watcher.ts';
import type { Host } from './tick-runner.ts';

export interface Sender {
  watcher: Watcher;
  channel: Channel;
}

/** Each band has thousands of these, so they hold no collections. */
interface KnownOrder {
  digest: string;
  serial: number;
  /** Null until the order has entered. */
  first: Notice | null;
  /** The number that the first receipt had in each of the band's two channels. */
  seqUnderFog: number | null;
  seqSeeingAll: number | null;
}

interface Unanswered {
  order: Order;
  /** Whoever sent it first, and then those who sent it again. */
  senders: Sender[];
}

const seqFieldOf = ({ seat }: Channel) => (seat.fog === null ? 'seqSeeingAll' : 'seqUnderFog');

interface Ledger {
  /** By id, oldest first. */
  known: Map<string, KnownOrder>;
  waiting: number;
}

/** It is compared only with another order of the same band and id. Older journals have all 44 characters. */
const DIGEST_LENGTH = 12;

/** The same however the fields are ordered, and whether or not defaults are spelt out. */
function digestOf({ to = 'all', do: verb, activity, at, ray, target, onSignal = false }: Order): string {
  const body = [to, verb, activity, at, ray?.from, ray?.direction, target, onSignal];
  return createHash('sha256').update(JSON.stringify(body)).digest('base64').slice(0, DIGEST_LENGTH);
}

/** The input for an order, without what would fill the journal and cannot change the verdict. */
function inputOf(world: World, { id: _, to, ...order }: Order, band: number, seesAll: boolean): OrderInput {
  const input: OrderInput = { ...order, band, ...(seesAll && { seesAll }) };
  if (!Array.isArray(to)) return input;
  // The order is rejected at the first name that no creature has, if not before.
  const unknown = to.findIndex((address) => Number.isNaN(idOf(world, address)));
  return { ...input, to: [...new Set(unknown < 0 ? to : to.slice(0, unknown + 1))] };
}

/** Takes orders from clients, and lets each id enter the world once. */
export class OrderDesk {
  private readonly ledgers = new Map<number, Ledger>();
  private readonly unanswered = new Map<KnownOrder, Unanswered>();
  private readonly pool: WorldPool;
  private readonly host: Host;
  private readonly broadcast: Broadcast;
  private readonly past: PastOrders | undefined;

  constructor(pool: WorldPool, host: Host, broadcast: Broadcast, past?: PastOrders) {
    this.pool = pool;
    this.host = host;
    this.broadcast = broadcast;
    this.past = past;
    for (const order of past?.take() ?? []) this.recall(order);
  }

  /** Reads a stored world's earlier order ids. Call it between ticks, before the band's first order is taken. */
  async loadBand(band: number): Promise<void> {
    await this.past?.load(band);
    for (const order of this.past?.take() ?? []) this.recall(order);
  }

  take(order: Order, sender: Sender): void {
    const { id } = order;
    const { band, fog } = sender.channel.seat;
    if (band === null) throw new Refusal('no-band', 'This connection commands no band, so it cannot give orders.', id);
    const ledger = this.ledgerOf(band);
    const digest = digestOf(order);
    const earlier = ledger.known.get(id);
    if (earlier && earlier.digest !== digest) {
      const rejection = reject('id-reused', 'The band has given another order with this id. Use a new one.');
      sender.channel.sendReceipt({ type: 'receipt', id, tick: this.pool.world.tick, ...rejection }, [sender.watcher]);
    } else if (earlier?.first) {
      this.repeat(earlier, earlier.first, sender);
    } else if (!earlier && this.host.refusal) {
      const { refusal } = this.host;
      sender.channel.sendReceipt({ type: 'receipt', id, tick: this.pool.world.tick, ...refusal }, [sender.watcher]);
    } else if (ledger.waiting >= LIMITS.waitingOrders) {
      throw new Refusal('too-many-orders', `${LIMITS.waitingOrders} orders are waiting for the next tick.`, id);
    } else if (earlier) {
      ledger.waiting++;
      this.unanswered.get(earlier)?.senders.push(sender);
    } else {
      const known = this.remember(ledger, id, digest);
      ledger.waiting++;
      const senders = [sender];
      this.unanswered.set(known, { order, senders });
      const answer = (verdict: Verdict, tick: number) => {
        this.unanswered.delete(known);
        ledger.waiting -= senders.length;
        // It never entered, so it may be sent again.
        if (verdict === this.host.refusal) ledger.known.delete(id);
        if (verdict.status === 'accepted') known.serial = verdict.order;
        this.answer(known, band, this.broadcast.orders.enter(id, band, verdict, tick), senders);
      };
      this.host.submit(inputOf(this.pool.world, order, band, fog === null), answer, { orderId: id, body: digest });
    }
  }

  /** An order from the journal. Give them oldest first. */
  private recall({ id, band, digest, tick, verdict, holders }: PastOrder): void {
    const known = this.remember(this.ledgerOf(band), id, digest.slice(0, DIGEST_LENGTH));
    known.first = this.broadcast.orders.enter(id, band, verdict, tick, holders);
    if (verdict.status === 'accepted') known.serial = verdict.order;
  }

  /** Gives the orders that are still waiting to the desk of a rebuilt world. */
  handOver(next: OrderDesk): void {
    for (const { order, senders } of this.unanswered.values()) {
      for (const { watcher, channel } of senders)
        next.take(order, { watcher, channel: next.broadcast.channelOf(channel.seat) });
    }
  }

  private ledgerOf(band: number): Ledger {
    const ledger = this.ledgers.get(band) ?? { known: new Map<string, KnownOrder>(), waiting: 0 };
    this.ledgers.set(band, ledger);
    return ledger;
  }

  private remember({ known }: Ledger, id: string, digest: string): KnownOrder {
    const order: KnownOrder = { digest, serial: 0, first: null, seqUnderFog: null, seqSeeingAll: null };
    known.set(id, order);
    if (known.size > LIMITS.rememberedOrders) {
      const [[oldestId, oldest]] = known;
      known.delete(oldestId);
      this.broadcast.orders.forget(oldest.serial);
    }
    return order;
  }

  /** A rejection goes to the sender alone. An accepted order is the whole band's business. */
  private answer(known: KnownOrder, band: number, notice: Notice, [sender, ...repeaters]: Sender[]): void {
    known.first = notice;
    if (notice.status === 'rejected') {
      known[seqFieldOf(sender.channel)] = sender.channel.sendReceipt(notice, [sender.watcher]).seq;
    } else {
      for (const channel of this.broadcast.channelsOfBand(band)) {
        known[seqFieldOf(channel)] = channel.sendReceipt(notice).seq;
        this.broadcast.hurry(channel);
      }
    }
    for (const repeater of repeaters) this.repeat(known, notice, repeater);
  }

  private repeat(known: KnownOrder, first: Notice, { watcher, channel }: Sender): void {
    watcher.wire.tell({ ...first, seq: known[seqFieldOf(channel)] ?? channel.backlog.seq, duplicate: true });
  }
}
