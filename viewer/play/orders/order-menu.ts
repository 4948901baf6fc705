import type { OrderSummary, Welcome } from '../../../proto/messages.ts';
import type { OrderRequest } from '../../net/feed.ts';
import type { Drawn } from '../../scene/creatures/finder.ts';
import type { Band } from '../band.ts';
import { quickOrdersFor } from './quick-orders.ts';

export interface Choice {
  label: string;
  key?: string;
  isActivity?: boolean;
  /** In meat. */
  price?: number;
  choose(): void;
}

const DIGITS = '1234567890';

/** The steps of giving an order: to whom, which, and then where or whom to follow. */
export class OrderMenu {
  step: 'closed' | 'whom' | 'order' | 'member' | 'map' = 'closed';
  whom = '';
  command: OrderSummary = { do: '', says: '', atOnce: false };
  onSignal = false;
  private to: number[] | 'all' = 'all';

  constructor(
    private readonly band: Band,
    private readonly welcome: Welcome,
    private readonly give: (order: OrderRequest) => void,
  ) {}

  get choices(): Choice[] {
    const { band, to } = this;
    if (this.step === 'order') {
      // Only one can take the lead.
      const fitting = (this.welcome.orders ?? []).filter(
        (command) => command.do !== 'lead' || (to !== 'all' && to.length === 1),
      );
      fitting.sort((a, b) => (a.key ?? a.says).localeCompare(b.key ?? b.says));
      return fitting.map((command) => ({
        label: command.says,
        key: command.key,
        price: command.price,
        isActivity: command.do === 'act',
        choose: () => this.pick(command),
      }));
    }
    // Each keeps the digit that it has in the party panel.
    const party = band.members.map(({ creature }, place) => ({
      id: creature,
      label: band.nameOf(creature),
      key: DIGITS[place],
    }));
    if (this.step === 'member') {
      const others = party.filter(({ id }) => to === 'all' || !to.includes(id));
      return others.map(({ id, label, key }) => ({ label, key, choose: () => this.finish({ target: id }) }));
    }
    if (this.step !== 'whom') return [];
    const groups = [
      { label: 'Everyone', key: 'e', to: 'all' as const },
      ...(band.selected.size > 1
        ? [{ label: `The ${band.selected.size} selected`, key: 's', to: [...band.selected] }]
        : []),
      ...party.map(({ id, label, key }) => ({ label, key, to: [id] })),
    ];
    return groups.map(({ label, key, to }) => ({ label, key, choose: () => this.address(label, to) }));
  }

  toggle(): void {
    this.step = this.step === 'closed' ? 'whom' : 'closed';
    this.onSignal = false;
  }

  back(): void {
    this.step = this.step === 'order' ? 'whom' : this.step === 'whom' ? 'closed' : 'order';
  }

  /** A click on the map, in the last step. The server finds the creature closest to a marked point. */
  point(x: number, z: number, under: Drawn[]): boolean {
    const { needs } = this.command;
    const suits = (one: Drawn) => quickOrdersFor(this.welcome, one).includes(this.command);
    const subject = under.find(suits) ?? under.find(({ id }) => !this.band.has(id)) ?? under[0];
    if (needs !== 'point' && subject) this.finish({ target: subject.id });
    else if (needs !== 'creature-or-closest') this.finish({ at: [x, z] });
    return this.step === 'closed';
  }

  finish(about: Pick<OrderRequest, 'at' | 'target'> = {}): void {
    const { do: verb, activity, atOnce } = this.command;
    this.step = 'closed';
    this.give({
      to: this.to,
      do: verb,
      ...(activity && { activity }),
      ...about,
      ...(this.onSignal && !atOnce && { onSignal: true }),
    });
  }

  /** Starts at the choice of order, for those who are selected. */
  openFor(id: number): void {
    this.onSignal = false;
    this.address(this.band.nameOf(id), [id]);
  }

  private address(whom: string, to: number[] | 'all'): void {
    this.whom = whom;
    this.to = to;
    this.step = 'order';
  }

  private pick(command: OrderSummary): void {
    this.command = command;
    if (command.needs) this.step = command.needs === 'member' ? 'member' : 'map';
    else this.finish();
  }
}
