/** When ticks run back to back, questions still get this much time for each unit that the ticks take. */
const SHARE = 0.25;
/** A question may have taken long through no fault of its own, such as a rebuild. */
const DEEPEST_DEBT_MS = 250;

/** One token may serve a crowd, and so may one address. A flood of one kind of question then holds up no other kind. */
export const askerOf = (grant: { id: string }, address: string, kind: string): string =>
  `${grant.id} ${address} ${kind}`;

interface Asker {
  name: string;
  waiting: (() => void)[];
  spentMs: number;
}

/**
 * Shares the time between the clock's beats and clients' questions. One of them runs at a time. A beat that is due
 * comes first, but for the questions' small share, and of the askers the one that has had least time goes next.
 */
export class Agenda {
  private readonly beats: { start(): void; since: number }[] = [];
  private readonly askers = new Map<string, Asker>();
  private isBusy = false;
  /** How long questions may yet keep a beat waiting. */
  private creditMs = 0;
  /** Where a new asker's count of time starts, so that it neither jumps the queue for long nor waits behind a flood. */
  private leastSpentMs = 0;
  private readonly now: () => number;

  constructor(now = () => performance.now()) {
    this.now = now;
  }

  waitingFor(name: string): number {
    return this.askers.get(name)?.waiting.length ?? 0;
  }

  async beat(work: () => Promise<void>): Promise<void> {
    await new Promise<void>((start) => {
      this.beats.push({ start, since: this.now() });
      this.startNext();
    });
    const began = this.now();
    try {
      await work();
    } finally {
      this.creditMs = Math.min(0, this.creditMs) + SHARE * (this.now() - began);
      this.isBusy = false;
      // Later, so that a clock that is behind has asked for its next beat.
      setImmediate(() => this.startNext());
    }
  }

  /** The work must not wait for a beat. */
  async ask<Answer>(name: string, work: () => Promise<Answer>): Promise<Answer> {
    const asker = this.askers.get(name) ?? { name, waiting: [], spentMs: this.leastSpentMs };
    this.askers.set(name, asker);
    await new Promise<void>((start) => {
      asker.waiting.push(start);
      this.startNext();
    });
    const began = this.now();
    try {
      return await work();
    } finally {
      const ended = this.now();
      asker.spentMs += ended - began;
      if (asker.waiting.length === 0) this.askers.delete(name);
      const heldUpMs = this.beats.length > 0 ? ended - Math.max(began, this.beats[0].since) : 0;
      this.creditMs = Math.max(-DEEPEST_DEBT_MS, this.creditMs - heldUpMs);
      this.isBusy = false;
      this.startNext();
    }
  }

  private startNext(): void {
    if (this.isBusy) return;
    const mayAsk = this.beats.length === 0 || this.creditMs > 0;
    const start = (mayAsk && this.nextQuestion()) || this.beats.shift()?.start;
    this.isBusy = start !== undefined;
    start?.();
  }

  private nextQuestion(): (() => void) | undefined {
    let next: Asker | undefined;
    for (const asker of this.askers.values()) if (!next || asker.spentMs < next.spentMs) next = asker;
    if (next) this.leastSpentMs = next.spentMs;
    return next?.waiting.shift();
  }
}
