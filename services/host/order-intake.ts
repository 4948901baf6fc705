import { createHash } from 'node:crypto';
import type { Order, Strike } from '../../proto/schemas.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import { GAME, idOf, type OrderInput, reject, type Verdict, type World } from '../../workers/sim/index.ts';
import { LIMITS } from '../access/limits.ts';
import { senderOf } from '../access/viewpoint.ts';
import { ClientError } from '../client-error.ts';
import type { PastOrder, PastOrders } from '../store/live/past-orders.ts';
import type { Broadcast } from '../stream/broadcast.ts';
import type { Channel } from '../stream/channel.ts';
import type { UnnumberedReceipt } from '../stream/order-tracker.ts';
import type { Watcher } from '../stream/watcher.ts';
import type { QueuedInput } from './order-queue.ts';
import type { TickRunner } from './tick-runner.ts';

export interface Sender {
  watcher: Watcher;
  channel: Channel;
}

/** Each band has thousands of these, so they hold no collections. */
interface KnownOrder {
  digest: string;
  serial: number;
  /** Null until the order has entered. */
  first: UnnumberedReceipt | null;
  /** The number that the first receipt had in each of the band's two channels. */
  seqUnderFog: number | null;
  seqSeeingAll: number | null;
}

interface Unanswered {
  order: Order | Strike;
  /** Whoever sent it first, and then those who sent it again. */
  senders: Sender[];
}

const seqFieldOf = ({ viewpoint }: Channel) => (viewpoint.fog === null ? 'seqSeeingAll' : 'seqUnderFog');

interface BandOrders {
  /** By id, oldest first. */
  known: Map<string, KnownOrder>;
  waiting: number;
}

/** It is compared only with another order of the same band and id. Older journals have all 44 characters. */
const DIGEST_LENGTH = 12;

/** The same however the fields are ordered, and whether or not defaults are spelt out. */
function gistOf(order: Order | Strike): unknown[] {
  if (order.type === 'strike') return [order.by, order.target, order.damage];
  const { to = 'all', do: verb, activity, at, ray, target, onSignal = false, name, sign } = order;
  // Only when given, since digests of orders without them are in stored journals.
  const more = (name ?? sign) === undefined ? [] : [name, sign];
  return [to, verb, activity, at, ray?.from, ray?.direction, target, onSignal, ...more];
}

function digestOf(order: Order | Strike): string {
  return createHash('sha256')
    .update(JSON.stringify(gistOf(order)))
    .digest('base64')
    .slice(0, DIGEST_LENGTH);
}

/** The input for an order, without what would fill the journal and cannot change the verdict. */
function inputOf(world: World, { id: _, ...sent }: Order | Strike, band: number, seesAll: boolean): QueuedInput {
  if (sent.type === 'strike') return { ...sent, band };
  const { to, ...order } = sent;
  const input: OrderInput = { ...order, band, ...(seesAll && { seesAll }) };
  if (!Array.isArray(to)) return input;
  // The order is rejected at the first name that no creature has, if not before.
  const unknown = to.findIndex((address) => Number.isNaN(idOf(world, address)));
  return { ...input, to: [...new Set(unknown < 0 ? to : to.slice(0, unknown + 1))] };
}

/** Takes orders and strikes from clients, and lets each id enter the world once. */
export class OrderIntake {
  private readonly bands = new Map<number, BandOrders>();
  private readonly unanswered = new Map<KnownOrder, Unanswered>();
  private readonly pool: WorldPool;
  private readonly runner: TickRunner;
  private readonly broadcast: Broadcast;
  private readonly past: PastOrders | undefined;

  constructor(pool: WorldPool, runner: TickRunner, broadcast: Broadcast, past?: PastOrders) {
    this.pool = pool;
    this.runner = runner;
    this.broadcast = broadcast;
    this.past = past;
    for (const order of past?.take() ?? []) this.recall(order);
  }

  /** Reads a stored world's earlier order ids. Call it between ticks, before the band's first order is taken. */
  async loadBand(band: number): Promise<void> {
    await this.past?.load(band);
    for (const order of this.past?.take() ?? []) this.recall(order);
  }

  take(order: Order | Strike, sender: Sender): void {
    const { id } = order;
    const { viewpoint } = sender.channel;
    const band = senderOf(viewpoint);
    if (band === null)
      throw new ClientError('no-band', 'This connection commands no band, so it cannot give orders.', id);
    if (band === GAME && order.type === 'order' && !Array.isArray(order.to))
      throw new ClientError('no-band', 'This connection commands no band, so list the creatures in "to".', id);
    const orders = this.ordersOf(band);
    const digest = digestOf(order);
    const earlier = orders.known.get(id);
    if (earlier && earlier.digest !== digest) {
      const rejection = reject('id-reused', 'The band has given another order with this id. Use a new one.');
      sender.channel.sendReceipt({ type: 'receipt', id, tick: this.pool.world.tick, ...rejection }, [sender.watcher]);
    } else if (earlier?.first) {
      this.repeat(earlier, earlier.first, sender);
    } else if (!earlier && this.runner.refusal) {
      const { refusal } = this.runner;
      sender.channel.sendReceipt({ type: 'receipt', id, tick: this.pool.world.tick, ...refusal }, [sender.watcher]);
    } else if (orders.waiting >= LIMITS.waitingOrders) {
      throw new ClientError('too-many-orders', `${LIMITS.waitingOrders} orders are waiting for the next tick.`, id);
    } else if (earlier) {
      orders.waiting++;
      this.unanswered.get(earlier)?.senders.push(sender);
    } else {
      const known = this.remember(orders, id, digest);
      orders.waiting++;
      const senders = [sender];
      this.unanswered.set(known, { order, senders });
      const answer = (verdict: Verdict, tick: number) => {
        this.unanswered.delete(known);
        orders.waiting -= senders.length;
        // It never entered, so it may be sent again.
        if (verdict === this.runner.refusal) orders.known.delete(id);
        if (verdict.status === 'accepted') known.serial = verdict.order;
        this.answer(known, band, this.broadcast.orders.enter(id, band, verdict, tick), senders);
      };
      this.runner.submit(inputOf(this.pool.world, order, band, viewpoint.fog === null), answer, {
        orderId: id,
        body: digest,
      });
    }
  }

  /** An order from the journal. Give them oldest first. */
  private recall({ id, band, digest, tick, verdict, holders }: PastOrder): void {
    const known = this.remember(this.ordersOf(band), id, digest.slice(0, DIGEST_LENGTH));
    known.first = this.broadcast.orders.enter(id, band, verdict, tick, holders);
    if (verdict.status === 'accepted') known.serial = verdict.order;
  }

  /** Passes the orders that are still waiting to the intake of a rebuilt world. */
  handOver(next: OrderIntake): void {
    for (const { order, senders } of this.unanswered.values()) {
      for (const { watcher, channel } of senders)
        next.take(order, { watcher, channel: next.broadcast.channelOf(channel.viewpoint) });
    }
  }

  private ordersOf(band: number): BandOrders {
    const orders = this.bands.get(band) ?? { known: new Map<string, KnownOrder>(), waiting: 0 };
    this.bands.set(band, orders);
    return orders;
  }

  private remember({ known }: BandOrders, id: string, digest: string): KnownOrder {
    const order: KnownOrder = { digest, serial: 0, first: null, seqUnderFog: null, seqSeeingAll: null };
    known.set(id, order);
    if (known.size > LIMITS.rememberedOrders) {
      const [[oldestId, oldest]] = known;
      known.delete(oldestId);
      this.broadcast.orders.forget(oldest.serial);
    }
    return order;
  }

  /** A rejection goes to the sender alone. An acceptance goes to the whole band. */
  private answer(known: KnownOrder, band: number, notice: UnnumberedReceipt, [sender, ...repeaters]: Sender[]): void {
    known.first = notice;
    if (notice.status === 'rejected') {
      known[seqFieldOf(sender.channel)] = sender.channel.sendReceipt(notice, [sender.watcher]).seq;
    } else {
      for (const channel of this.broadcast.channelsOfBand(band)) {
        known[seqFieldOf(channel)] = channel.sendReceipt(notice).seq;
        this.broadcast.sendEarly(channel);
      }
    }
    for (const repeater of repeaters) this.repeat(known, notice, repeater);
  }

  private repeat(known: KnownOrder, first: UnnumberedReceipt, { watcher, channel }: Sender): void {
    watcher.output.tell({ ...first, seq: known[seqFieldOf(channel)] ?? channel.backlog.seq, duplicate: true });
  }
}
