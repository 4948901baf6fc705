interface StepRequest {
  /** Null for an admin who commands no band. */
  band: number | null;
  left: number;
  /** With the tick that was reached, or null if the request was dropped. */
  answer(tick: number | null): void;
}

/** Some ticks that everyone has asked for. */
export interface StepBatch {
  ticks: number;
  /** Whether these ticks complete anyone's request. */
  completes: boolean;
  /** `done` is fewer than `ticks` after a fault or a full disk. */
  finish(tick: number, done: number): void;
}

/** A long request is cut up, so that connections, HTTP and a stop signal are not kept waiting. */
const MAX_BATCH_TICKS = 150;

/** The ticks that have been asked of a world with no clock running. */
export class StepRequests {
  private readonly requests = new Map<object, StepRequest>();

  /** An asker has one request at a time. */
  add(asker: object, band: number | null, ticks: number): Promise<number | null> {
    return new Promise((answer) => this.requests.set(asker, { band, left: ticks, answer }));
  }

  drop(asker: object): void {
    this.requests.get(asker)?.answer(null);
    this.requests.delete(asker);
  }

  dropAll(): void {
    for (const asker of [...this.requests.keys()]) this.drop(asker);
  }

  /** The least that all have asked for, or null while a band has yet to ask. Any of its connections may ask for it. */
  nextBatch(awaited: ReadonlySet<number>): StepBatch | null {
    const asking = [...this.requests];
    const bands = new Set(asking.map(([, { band }]) => band));
    if (asking.length === 0 || [...awaited].some((band) => !bands.has(band))) return null;
    const least = Math.min(...asking.map(([, { left }]) => left));
    const ticks = Math.min(least, MAX_BATCH_TICKS);
    const finish = (tick: number, done: number) => {
      for (const [asker, request] of asking) {
        request.left -= done;
        if (request.left > 0 || this.requests.get(asker) !== request) continue;
        this.requests.delete(asker);
        request.answer(tick);
      }
    };
    return { ticks, completes: ticks === least, finish };
  }
}
