import type { WorldPool } from '../../workers/pool.ts';
import type {
  BandInput,
  Input,
  OrderInput,
  Rejection,
  SpawnInput,
  Verdict,
  WorldEvent,
} from '../../workers/sim/world/inputs.ts';

export type AdminInput = BandInput | SpawnInput;
type Answer = (verdict: Verdict, tick: number) => void;

interface Pending<Kind extends Input = Input> {
  input: Kind;
  answer?: Answer;
}

export interface TickListener {
  /** Whether hits and deaths are worth collecting. */
  readonly isWatched: boolean;
  /** Whether it must see the world as each tick left it, which rules out a batch. */
  readonly needsEveryTick: boolean;
  /** The bands that have a player connected. */
  readonly bandsPresent: ReadonlySet<number>;
  /** The next tick waits for this, so the listener may read the world. */
  afterTicks(events: WorldEvent[]): Promise<void>;
}

/** Runs a world's ticks, and is the one door by which inputs reach it. Runs must not overlap. */
export class Host {
  private readonly pool: WorldPool;
  private readonly listener: TickListener;
  private readonly changes: Pending<AdminInput>[] = [];
  private readonly orders: Pending<OrderInput>[] = [];
  /** The bands that the world takes to have a player. */
  private joined: ReadonlySet<number> = new Set();

  constructor(pool: WorldPool, listener: TickListener) {
    this.pool = pool;
    this.listener = listener;
  }

  /** The input enters at the next tick boundary, and is answered before that tick's events are told. */
  submit(input: OrderInput | AdminInput, answer: Answer): void {
    if (input.type === 'order') this.orders.push({ input, answer });
    else this.changes.push({ input, answer });
  }

  /** Inputs enter on the first tick, in an order that owes nothing to which band's socket was quicker. */
  async run(ticks: number): Promise<void> {
    const orders = this.orders.splice(0).sort((a, b) => a.input.band - b.input.band);
    const batch = this.listener.needsEveryTick ? 1 : ticks;
    await this.advance(batch, [...this.changes.splice(0), ...this.comingsAndGoings(), ...orders]);
    for (let done = batch; done < ticks; done += batch) await this.advance(batch, []);
  }

  /** One tick for an admin's inputs alone, in a world that stands still. Returns whether there were any. */
  async runChanges(): Promise<boolean> {
    if (this.changes.length === 0) return false;
    await this.advance(1, this.changes.splice(0));
    return true;
  }

  turnAway(rejection: Rejection): void {
    for (const { answer } of [...this.changes.splice(0), ...this.orders.splice(0)])
      answer?.(rejection, this.pool.world.tick);
  }

  /** Only the net change enters, so a second connection, or a reconnection between ticks, leaves history as it was. */
  private comingsAndGoings(): Pending[] {
    const [before, now] = [this.joined, this.listener.bandsPresent];
    this.joined = now;
    return [...before, ...now]
      .filter((band) => before.has(band) !== now.has(band))
      .sort((a, b) => a - b)
      .map((band) => ({ input: { type: now.has(band) ? 'join' : 'leave', band } }));
  }

  private async advance(ticks: number, admitted: Pending[]): Promise<void> {
    // From here these ticks' inputs and their order are fixed, and none has been applied or answered.
    const firstTick = this.pool.world.tick + 1;
    const { verdicts, events } = await this.pool.advance({
      ticks,
      inputs: admitted.map(({ input }) => input),
      events: this.listener.isWatched ? 'all' : 'orders',
    });
    for (const [index, { answer }] of admitted.entries()) answer?.(verdicts[index], firstTick);
    await this.listener.afterTicks(events);
  }
}
