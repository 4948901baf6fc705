import type { EventMessage, Receipt } from '../../proto/messages.ts';
import { LIMITS } from '../access/limits.ts';

type Numbered = Receipt | EventMessage;

/** Numbers receipts and events, and keeps the latest for a client that comes back. */
export class Backlog {
  seq: number;
  /** Apart, so that a storm of events cannot push out a receipt. */
  private readonly kept = { receipt: new Map<number, Numbered>(), event: new Map<number, Numbered>() };
  private lostThrough: number;

  /** Whatever came before `start` is lost. */
  constructor(start = 0) {
    this.seq = this.lostThrough = start;
  }

  add<Message extends Omit<Numbered, 'seq'>>(unnumbered: Message): Message & { seq: number } {
    const message = { ...unnumbered, seq: ++this.seq };
    const kept = this.kept[message.type];
    kept.set(message.seq, message as unknown as Numbered);
    if (kept.size > LIMITS.backlog) {
      const [oldest] = kept.keys();
      kept.delete(oldest);
      this.lostThrough = Math.max(this.lostThrough, oldest);
    }
    return message;
  }

  /** Notes that something may have happened that was never recorded. */
  markGap(): void {
    this.lostThrough = ++this.seq;
  }

  /** A `seq` from the future is one from before a restart or a reset. */
  since(seq: number): { missed: Numbered[]; lost: boolean } {
    const missed = [...this.kept.receipt.values(), ...this.kept.event.values()].filter((kept) => kept.seq > seq);
    return { missed: missed.sort((a, b) => a.seq - b.seq), lost: seq < this.lostThrough || seq > this.seq };
  }
}
