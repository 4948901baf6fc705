import type { OrderRequest } from '../net/feed.ts';
import type { Drawn } from '../scene/creatures/finder.ts';
import type { WorldState } from './world-state.ts';

const REJECTED_MS = 2500;
const ACTIVITY_BY_ROLE = new Map(Object.entries({ neutral: 'talk', subdued: 'capture', captured: 'feed' }));

/** Resolves with the reason if the order was not taken. */
export type SendOrder = (order: OrderRequest) => Promise<string | undefined>;

interface Flag {
  x: number;
  z: number;
  rejected: boolean;
}

/** Sends the band's orders, and reports the result. */
export class OrderSender {
  /** Points of orders that are not yet answered, or were just rejected. Standing orders are drawn from the band's report. */
  readonly flags = new Set<Flag>();

  constructor(
    private readonly state: WorldState,
    private readonly send: SendOrder,
  ) {}

  get canCommand(): boolean {
    return this.state.band.code !== undefined && !this.state.welcome.replay;
  }

  /** Without `to`, it goes to the selected, or else to everyone. */
  async give(order: OrderRequest): Promise<void> {
    const { band, notices, pace, welcome } = this.state;
    if (!this.canCommand)
      return notices.warn(
        welcome.replay ? 'A replay takes no orders.' : 'You are watching, and have no band to command.',
      );
    const flag = order.at && { x: order.at[0], z: order.at[1], rejected: false };
    if (flag) this.flags.add(flag);
    if (pace.paused || pace.lockstep) notices.say('The order will be given when the world next moves.');
    else notices.clear();
    const waiting = notices.current;
    const refusal = await this.send({ to: band.selected.size > 0 ? [...band.selected] : 'all', ...order });
    if (refusal !== undefined) notices.warn(`The order was not taken. ${refusal}`);
    else if (notices.current === waiting) notices.clear();
    if (!flag) return;
    flag.rejected = refusal !== undefined;
    setTimeout(() => this.flags.delete(flag), flag.rejected ? REJECTED_MS : 0);
  }

  /** The order that a right-click or a long press means there. */
  giveAt(x: number, z: number, under: Drawn | undefined, onSignal: boolean): void {
    const held = onSignal ? { onSignal } : {};
    if (!under || this.state.band.has(under.id)) return void this.give({ do: 'goto', at: [x, z], ...held });
    const activity = !under.alive ? 'butcher' : ACTIVITY_BY_ROLE.get(under.role);
    const order = activity ? { do: 'act', activity } : { do: this.state.band.isSneaking ? 'stealth-attack' : 'attack' };
    void this.give({ ...order, target: under.id, ...held });
  }

  toggleSneaking(): void {
    void this.give({ do: this.state.band.isSneaking ? 'no-stealth' : 'stealth' });
  }

  signal(): void {
    void this.give({ do: 'signal', to: 'all' });
  }

  answerThief(activity: 'give' | 'refuse'): void {
    void this.give({ do: 'act', activity, to: 'all' });
  }
}
