import type { Receipt, ReceiptWords } from '../../../proto/messages.ts';
import type { OrderRequest } from '../../net/feed.ts';
import type { Member } from '../band.ts';
import { counted, fillIn, labelOf, listed, nameOfOrder, summaryOf } from '../words.ts';
import type { WorldState } from '../world-state.ts';
import { ORDER_KEYS } from './order-keys.ts';

const REMEMBERED = 200;
const MOST_NAMES = 3;
/** The band's news tells of these. */
const TOLD_ELSEWHERE = ['died', 'left'];

interface Given {
  order: OrderRequest;
  /** As the screen named it then, since it may be gone by the time that there is something to tell. */
  target: string | undefined;
  meat: number;
  ended: Receipt[];
}

/** Puts what became of the band's orders into the server's words, with the names that the screen uses. */
export class OrderReports {
  private readonly given = new Map<string, Given>();

  constructor(private readonly state: WorldState) {}

  remember(id: string, order: OrderRequest): void {
    const known = this.given.get(id) ?? {
      order,
      target: undefined,
      meat: this.state.band.report?.meat ?? 0,
      ended: [],
    };
    if (typeof order.target === 'number') known.target ??= this.state.mention(order.target, 'the');
    this.given.set(id, known);
    if (this.given.size > REMEMBERED) this.given.delete(this.given.keys().next().value as string);
  }

  /** Takes in orders given from another tab or before a reload, and the targets that the server picked. */
  rememberStanding(): void {
    for (const { id, do: verb, activity, target } of this.state.band.members.flatMap(({ orders }) => orders))
      if (id !== null) this.remember(id, { do: verb, activity, target });
  }

  tellRejection(id: string, code: string): void {
    const { band, notices } = this.state;
    const given = this.given.get(id) as Given;
    const text =
      code === 'closed'
        ? 'The connection to the server is down. Give the order again when it is back.'
        : this.word(
            'rejected',
            code,
            given,
            band.named(given.order.to).map(({ creature }) => creature),
          );
    if (text) notices.warn(text);
  }

  /** Those for whom an order ends alike share one notice. */
  tellEnding(receipt: Receipt): void {
    const { id, status, code = 'other' } = receipt;
    const given = this.given.get(id);
    if (!given || (status !== 'done' && status !== 'failed') || TOLD_ELSEWHERE.includes(code)) return;
    given.ended.push(receipt);
    const alike = given.ended.filter((one) => one.status === status && one.code === receipt.code);
    const dealings = alike.filter(({ gained, paid }) => gained || paid);
    const who = (dealings.length > 0 ? dealings : alike).flatMap(({ creature }) => creature ?? []);
    const text = this.word(status, status === 'done' ? nameOfOrder(given.order) : code, given, who);
    const total = (field: 'gained' | 'paid', words: string) => {
      const meat = dealings.reduce((sum, one) => sum + (one[field] ?? 0), 0);
      return meat > 0 ? ` ${words} ${counted(meat)} meat.` : '';
    };
    if (!text) return;
    const key = status === 'done' ? `done ${id}` : `failed ${code}`;
    const tone = status === 'done' ? 'good' : 'warning';
    this.state.notices.announce(key, text + total('gained', 'Gained') + total('paid', 'Paid'), tone);
  }

  private word(status: keyof ReceiptWords, key: string, given: Given, who: number[]): string | undefined {
    const words = new Map(Object.entries(this.state.welcome.receiptWords?.[status] ?? {}));
    const fallback = status === 'done' && given.order.do !== 'act' ? [] : (words.get('other') ?? []);
    const facts = new Map(Object.entries(this.factsOf(given, who)));
    return fillIn([...(words.get(key) ?? []), ...fallback], (blank) =>
      blank.startsWith('do:') ? this.howToGive(blank.slice(3)) : facts.get(blank),
    );
  }

  private factsOf({ order, target, meat }: Given, who: number[]): Record<string, string | undefined> {
    const { band, welcome } = this.state;
    const summary = summaryOf(welcome, nameOfOrder(order));
    const names = who.map((id) => band.nameOf(id));
    const involved = band.members.filter(({ creature }) => who.includes(creature) || creature === order.target);
    const first = (fits: (member: Member) => boolean) => involved.find(fits)?.displayName;
    const far = involved.find(({ inParty }) => !inParty);
    const farBusy = far?.orders.length ? far.displayName : undefined;
    return {
      who: names.length > MOST_NAMES ? `${names[0]} and ${names.length - 1} others` : listed(names) || undefined,
      lead: band.lead === undefined ? undefined : band.nameOf(band.lead),
      target,
      far: far?.displayName,
      farBusy,
      farAlly: far?.role === 'member' ? undefined : farBusy,
      animal: first(({ species }) => !welcome.species.find(({ name }) => name === species)?.person),
      ally: first(({ role }) => role !== 'member'),
      order: `“${labelOf(welcome, order)}”`,
      wants: summary?.wants,
      price: summary?.price?.toString(),
      meat: counted(meat),
    };
  }

  private howToGive(name: string): string {
    const key = ORDER_KEYS[name as keyof typeof ORDER_KEYS];
    if (key && !this.state.isTouch) return `press ${key.toUpperCase()}`;
    return `order “${labelOf(this.state.welcome, { do: name })}”`;
  }
}
