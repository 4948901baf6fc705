import type { MovedBody } from '../../proto/schemas.ts';
import type { WorldPool } from '../../workers/pool/pool.ts';
import type {
  BandInput,
  BandRemoval,
  BrainInput,
  Edit,
  Input,
  Rejection,
  SpeciesInput,
  Verdict,
} from '../../workers/sim/index.ts';
import { ClientError } from '../client-error.ts';
import type { JournalEntry } from '../store/sqlite/journal.ts';
import type { Broadcast } from '../stream/broadcast.ts';
import { requireTicksLeft } from '../tick-limit.ts';
import { TickProfile } from './monitoring/tick-profile.ts';
import { MoveQueue } from './move-queue.ts';
import { OrderQueue, type QueuedInput } from './order-queue.ts';

export type AdminInput = BandInput | BandRemoval | BrainInput | Edit | SpeciesInput;
type Answer = (verdict: Verdict, tick: number) => void;

type Label = Pick<JournalEntry, 'orderId' | 'body'>;

interface Pending<Kind extends Input = Input> extends Label {
  input: Kind;
  answer?: Answer;
}

/** Roughly what it takes to send one receipt to one socket, with an id of this length. */
const receiptMs = (orderId = '') => 0.005 * (1 + orderId.length / 500);

/** A stored world's history, which supplies or records each tick's inputs. */
export interface Journal {
  /** Whether it supplies the inputs itself, a tick at a time. */
  readonly isPlayback: boolean;
  /** Why no input is taken at present. */
  readonly refusal: Rejection | null;
  /** Resolves with the tick's inputs once they are durable, or with null if the tick cannot be run. */
  admit(tick: number, entries: JournalEntry[]): Promise<Input[] | null>;
  applied(tick: number, verdicts: Verdict[]): void;
  /** Resolves once the moves that `admit` let in ahead of the disk have been written. */
  flushMoves?(): Promise<void>;
}

/** Runs a world's ticks, and is the only way for inputs to reach it. Runs must not overlap. */
export class TickRunner {
  readonly profile: TickProfile;
  private readonly pool: WorldPool;
  private readonly broadcast: Broadcast;
  private readonly changes: Pending<AdminInput>[] = [];
  private readonly orders = new OrderQueue<Pending<QueuedInput>>();
  private readonly moves: MoveQueue;
  private readonly journal: Journal | undefined;
  /** Committed, and not yet answered. */
  private entering: Pending[] = [];

  constructor(pool: WorldPool, broadcast: Broadcast, journal?: Journal) {
    this.pool = pool;
    this.broadcast = broadcast;
    this.journal = journal;
    this.moves = new MoveQueue(pool.world);
    this.profile = new TickProfile(pool.jobsByWorker());
  }

  get refusal(): Rejection | null {
    return this.journal?.refusal ?? null;
  }

  /** The input enters at the next tick boundary, and is answered before that tick's events are told. */
  submit(input: QueuedInput | AdminInput, answer: Answer, label?: Label): void {
    const refusal = this.refusal ?? this.pool.objectionTo(input);
    if (refusal) answer(refusal, this.pool.world.tick);
    else if (input.type === 'order' || input.type === 'strike') this.orders.add({ input, answer, ...label });
    else this.changes.push({ input, answer });
  }

  /** Throws a `ClientError` for a bad one. Nothing answers a good one. */
  move(bodies: MovedBody[]): void {
    if (this.refusal) throw new ClientError(this.refusal.code, this.refusal.message);
    this.moves.add(bodies);
  }

  /**
   * Inputs enter on the first tick, except orders that are left waiting to keep their bands `withinBudgets`.
   * Returns false if the journal stopped it short.
   */
  async run(ticks: number, withinBudgets: boolean): Promise<boolean> {
    const orders = this.orders.take(withinBudgets ? this.mostReceiptMs : undefined);
    const { world } = this.pool;
    const end = world.tick + ticks;
    const batch = () => (this.journal?.isPlayback ? 1 : end - world.tick);
    let goesOn = await this.advance(
      batch(),
      [...this.takeChanges(), ...this.joinsAndLeaves(), ...orders],
      withinBudgets,
    );
    while (goesOn && world.tick < end) goesOn = await this.advance(batch(), []);
    return goesOn;
  }

  /** One tick for an admin's inputs alone, in a world that stands still. Returns whether it ran. */
  async runChanges(): Promise<boolean> {
    return this.changes.length > 0 && this.advance(1, this.takeChanges());
  }

  rejectWaiting(rejection: Rejection): void {
    for (const { answer } of [...this.changes.splice(0), ...this.orders.take()])
      answer?.(rejection, this.pool.world.tick);
  }

  /** If the workers fail in a tick, its verdicts come from the replay that rebuilds them. */
  answerEntering(verdicts: Verdict[], tick: number): void {
    for (const [index, { answer }] of this.entering.splice(0).entries()) answer?.(verdicts[index], tick);
  }

  handChangesTo(next: TickRunner): void {
    next.changes.push(...this.changes.splice(0));
    this.moves.handOver(next.moves);
  }

  private takeChanges(): Pending[] {
    const taken: Pending[] = this.moves.take().map((input) => ({ input }));
    const earlier: Input[] = [];
    for (const change of this.changes.splice(0)) {
      // Again, since two that each passed may be too much together.
      const objection = this.pool.objectionTo(change.input, earlier);
      if (objection) change.answer?.(objection, this.pool.world.tick);
      else {
        taken.push(change);
        earlier.push(change.input);
      }
    }
    return taken;
  }

  /**
   * Only the net change enters, so a second connection, or a reconnection between ticks, leaves history as it was.
   * It goes by the world's own record, so those who were connected at a crash leave on the first tick after it.
   */
  private joinsAndLeaves(): Pending[] {
    const { bands, totals } = this.pool.world;
    const present = this.broadcast.bandsPresent;
    return Array.from({ length: totals.bands[0] }, (_, band) => band)
      .filter((band) => bands.players[band] > 0 !== present.has(band))
      .map((band) => ({ input: { type: present.has(band) ? 'join' : 'leave', band } }));
  }

  /** The first receipt, and at least one more for each creature, go to every socket of the band. */
  private receiptsMs(band: number, creatures: number, orderId?: string): number {
    return (1 + creatures) * this.broadcast.socketsOf(band) * receiptMs(orderId);
  }

  private readonly mostReceiptMs = ({ input, orderId }: Pending<QueuedInput>): number =>
    this.receiptsMs(input.band, this.broadcast.sideSizeOf(input.band), orderId);

  private charge(entered: Pending[], verdicts: Verdict[], inputMs: number[]): void {
    for (const [index, entry] of entered.entries()) {
      if (entry.input.type !== 'order' && entry.input.type !== 'join' && entry.input.type !== 'leave') continue;
      const [{ band }, verdict] = [entry.input, verdicts[index]];
      const receiptsMs =
        verdict.status === 'accepted'
          ? this.receiptsMs(band, verdict.creatures.length, entry.orderId)
          : receiptMs(entry.orderId);
      this.orders.charge(band, entry, verdict, inputMs[index] + receiptsMs);
    }
  }

  private async advance(ticks: number, admitted: Pending[], isCharged = false): Promise<boolean> {
    // From here these ticks' inputs and their order are fixed, and none has been applied or answered.
    const tick = this.pool.world.tick + 1;
    if (!this.journal?.isPlayback) requireTicksLeft(tick - 1, ticks);
    const entries = admitted.map(({ input, orderId, body }) => ({ tick, input, orderId, body }));
    const inputs = this.journal ? await this.journal.admit(tick, entries) : admitted.map(({ input }) => input);
    if (!inputs) {
      const { refusal } = this;
      if (refusal) for (const { answer } of admitted) answer?.(refusal, tick - 1);
      return false;
    }
    this.entering = admitted;
    const { verdicts, inputMs, events, news, measures } = await this.pool.advance({
      ticks,
      inputs,
      events: this.broadcast.isWatched ? 'all' : 'orders',
      untilIncident: this.broadcast.witnesses,
      measure: 'phases',
    });
    if (measures) this.profile.add(this.pool.world.tick - tick + 1, measures.phaseMs, this.pool.jobsByWorker());
    if (isCharged && !this.journal?.isPlayback) this.charge(admitted, verdicts, inputMs);
    this.journal?.applied(this.pool.world.tick, verdicts);
    this.moves.afterTick();
    this.answerEntering(verdicts, tick);
    // What becomes of an order is a receipt too, and may follow from a move.
    if (events.some(({ kind }) => kind === 'order')) await this.journal?.flushMoves?.();
    await this.broadcast.afterTicks(events, news.removedBands.length > 0);
    return true;
  }
}
