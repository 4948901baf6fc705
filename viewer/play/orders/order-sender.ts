import type { Odds } from '../../../proto/descriptions.ts';
import type { OrderSummary } from '../../../proto/messages.ts';
import { fetchOdds } from '../../net/api.ts';
import type { OrderRequest } from '../../net/feed.ts';
import type { Drawn } from '../../scene/creatures/finder.ts';
import { nameOfOrder, summaryOf } from '../words.ts';
import type { WorldState } from '../world-state.ts';
import type { OrderReports } from './order-reports.ts';
import { quickOrdersFor } from './quick-orders.ts';

const REJECTED_MS = 2500;
const WAITING = 'The order will be given when the world next moves.';

/** Resolves with a code if the order was not taken. */
export type SendOrder = (order: OrderRequest & { id: string }) => Promise<string | undefined>;

interface Flag {
  x: number;
  z: number;
  rejected: boolean;
}

/** Sends the band's orders, and asks first about an attack at bad odds. */
export class OrderSender {
  /** Points of orders that are not yet answered, or were just rejected. Standing orders are drawn from the band's report. */
  readonly flags = new Set<Flag>();
  /** An attack that waits for the player to confirm it. */
  unconfirmed: { order: OrderRequest; odds: Odds } | undefined;
  private confirmedTarget: number | undefined;
  private heldUnanswered = 0;
  /** Later orders wait while an attack's odds are fetched, so that all go out in the order given. */
  private queue = Promise.resolve();

  constructor(
    private readonly state: WorldState,
    private readonly reports: OrderReports,
    private readonly sendOrder: SendOrder,
  ) {}

  get hasHeldOrders(): boolean {
    return this.state.band.heldOrders + this.heldUnanswered > 0;
  }

  /** Without `to`, it goes to the selected, or else to everyone. */
  give(request: OrderRequest, remark?: string): void {
    const { band, notices, welcome, canCommand } = this.state;
    if (!canCommand) {
      notices.warn(welcome.replay ? 'A replay takes no orders.' : 'You are watching, and have no band to command.');
      return;
    }
    const order = { to: band.selected.size > 0 ? [...band.selected] : ('all' as const), ...request };
    this.unconfirmed = undefined;
    this.queue = this.queue.then(async () => {
      const odds = await this.oddsOf(order);
      if (odds?.verdict === 'risky' || odds?.verdict === 'deadly') this.unconfirmed = { order, odds };
      else void this.send(order, odds ? `${odds.title}. ${odds.says}` : remark);
    });
  }

  answerOdds(attacks: boolean): void {
    const { unconfirmed } = this;
    this.unconfirmed = undefined;
    if (!unconfirmed || !attacks) return;
    this.confirmedTarget = unconfirmed.odds.target;
    void this.send(unconfirmed.order);
  }

  giveOn(target: number, { do: verb, activity }: Pick<OrderSummary, 'do' | 'activity'>, onSignal = false): void {
    // Picking one of the band's own selects it, and it cannot act on itself.
    const to = this.state.band.selected.has(target) ? { to: 'all' as const } : {};
    this.give({ ...to, do: verb, ...(activity && { activity }), target, ...(onSignal && { onSignal }) });
  }

  /** The order that a right-click or a long press means there. The band's own stand aside for whatever they are next to. */
  giveAt(x: number, z: number, under: Drawn[], onSignal: boolean): void {
    const { band, welcome } = this.state;
    const others = under.filter(({ id }) => !band.has(id));
    const subject = others.find((one) => quickOrdersFor(welcome, one).length > 0);
    if (subject) {
      const [usual] = quickOrdersFor(welcome, subject);
      this.giveOn(subject.id, usual.fights && band.isSneaking ? { do: 'stealth-attack' } : usual, onSignal);
      return;
    }
    const peace = others[0]?.band ? `Band ${others[0].band} is at peace with yours. Walking over to them.` : undefined;
    this.give({ do: 'goto', at: [x, z], ...(onSignal && { onSignal }) }, peace);
  }

  toggleSneaking(): void {
    this.give({ do: this.state.band.isSneaking ? 'no-stealth' : 'stealth' });
  }

  /** It is sent regardless, in case the band's report has yet to show an order that is held. */
  signal(): void {
    const idle = 'No order is waiting for the signal. In Orders, tick “Hold it until the signal” first.';
    this.give({ do: 'signal', to: 'all' }, this.hasHeldOrders ? 'The signal is given.' : idle);
  }

  answerThief(activity: 'give' | 'refuse'): void {
    this.give({ do: 'act', activity, to: 'all' });
  }

  /** Undefined if they are not worth telling, or cannot be had: an order must not fail for want of advice. */
  private async oddsOf(order: OrderRequest): Promise<Odds | undefined> {
    const { band, welcome, access } = this.state;
    if (!summaryOf(welcome, nameOfOrder(order))?.fights) return undefined;
    const attackers = band.named(order.to);
    const target = (order.target as number | undefined) ?? attackers[0]?.designated ?? undefined;
    // Nobody knows yet who will be closest at the signal.
    if (order.onSignal && target === undefined) return undefined;
    const ids = attackers.map(({ creature }) => creature);
    const odds = await fetchOdds(access, ids, target).catch(() => null);
    if (!odds || odds.isUnderWay || odds.target === this.confirmedTarget) return undefined;
    return odds.verdict === 'flees' && attackers.every(({ sneak }) => sneak !== 'off') ? undefined : odds;
  }

  private async send(order: OrderRequest, remark?: string): Promise<void> {
    const { notices, pace } = this.state;
    // `randomUUID` needs HTTPS.
    const id = `viewer-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
    const flag = order.at && { x: order.at[0], z: order.at[1], rejected: false };
    if (flag) this.flags.add(flag);
    if (remark || pace.paused || pace.lockstep) notices.say(remark ?? WAITING);
    else notices.clear();
    this.reports.remember(id, order);
    if (order.onSignal) this.heldUnanswered++;
    const refusal = await this.sendOrder({ ...order, id });
    if (order.onSignal) this.heldUnanswered--;
    if (refusal === undefined) notices.clear(WAITING);
    else this.reports.tellRejection(id, refusal);
    if (!flag) return;
    flag.rejected = refusal !== undefined;
    setTimeout(() => this.flags.delete(flag), flag.rejected ? REJECTED_MS : 0);
  }
}
