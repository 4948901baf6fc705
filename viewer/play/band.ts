import type { BandMessage, Welcome } from '../../proto/messages.ts';
import type { LinkedFrame } from '../net/frames.ts';

export type Member = BandMessage['creatures'][number];

/** The player's band: who is in it, who is selected, and where its lead is, also while that is out of view. */
export class Band {
  /** The band's code in frames, or undefined for a spectator. */
  readonly code: number | undefined;
  readonly selected = new Set<number>();
  lead: number | undefined;
  report: BandMessage | undefined;
  place: { x: number; z: number } | undefined;
  /** The dead keep theirs, for the event of their death. */
  private readonly names = new Map<number, string>();

  constructor(welcome: Welcome) {
    this.code = welcome.band === null ? undefined : welcome.bands.indexOf(welcome.band);
    this.lead = welcome.lead ?? undefined;
  }

  get members(): Member[] {
    return this.report?.creatures ?? [];
  }

  /** Whom an order goes to if nobody is named: the selected, or else the party. */
  get addressees(): Member[] {
    return this.named(this.selected.size > 0 ? [...this.selected] : 'all');
  }

  /** Those whom an order's `to` stands for. */
  named(to: 'all' | (number | string)[] = 'all'): Member[] {
    return this.members.filter(({ creature, inParty }) => (to === 'all' ? inParty : to.includes(creature)));
  }

  get isSneaking(): boolean {
    return this.addressees.length > 0 && this.addressees.every(({ sneak }) => sneak !== 'off');
  }

  get heldOrders(): number {
    return this.members.filter(({ orders }) => orders.some(({ status }) => status === 'waiting-for-signal')).length;
  }

  has(id: number): boolean {
    return this.members.some(({ creature }) => creature === id);
  }

  knows(id: number): boolean {
    return this.names.has(id);
  }

  nameOf(id: number): string {
    return this.names.get(id) ?? 'Someone';
  }

  update(report: BandMessage): void {
    this.report = report;
    this.lead = report.lead ?? undefined;
    if (report.lead === null) this.place = undefined;
    for (const { creature, displayName } of report.creatures) if (displayName) this.names.set(creature, displayName);
    for (const id of this.selected) if (!this.has(id)) this.selected.delete(id);
  }

  select(ids: number[]): void {
    this.selected.clear();
    for (const id of ids) if (this.has(id)) this.selected.add(id);
  }

  toggle(id: number): void {
    if (!this.selected.delete(id) && this.has(id)) this.selected.add(id);
  }

  notice(frame: LinkedFrame): void {
    const place = this.lead === undefined ? -1 : frame.id.indexOf(this.lead);
    if (place >= 0) this.place = { x: frame.x[place], z: frame.z[place] };
  }
}
