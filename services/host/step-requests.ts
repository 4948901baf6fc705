interface StepRequest<End> {
  /** Null for an admin who commands no band. */
  band: number | null;
  left: number;
  /** The bands that some of its ticks were run without. */
  without: Set<number>;
  /** With null if the request was dropped. */
  answer(end: End | null): void;
}

/** Some ticks that everyone has asked for. */
export interface StepBatch<End> {
  ticks: number;
  /** Whether these ticks complete anyone's request. */
  completes: boolean;
  /** `done` is fewer than `ticks` after a fault or a full disk. `endOf` gives the answer to a request that is complete. */
  finish(done: number, endOf: (band: number | null, without: number[]) => End): void;
}

/** A long request is cut up, so that connections, HTTP and a stop signal are not kept waiting. */
const MAX_BATCH_TICKS = 150;

/** The ticks that have been asked of a world with no clock running. */
export class StepRequests<End> {
  private readonly requests = new Map<object, StepRequest<End>>();
  private readonly timeout: { seconds?: number; onEnd(): void };
  /** Runs while a request is held up by a band that has yet to ask. */
  private timer: NodeJS.Timeout | undefined;
  /** From a timeout until the next request is complete, nobody is waited for. */
  private hasTimedOut = false;

  /** Without `seconds` it waits for ever. */
  constructor(seconds: number | undefined, onEnd: () => void) {
    this.timeout = { seconds, onEnd };
  }

  /** An asker has one request at a time. */
  add(asker: object, band: number | null, ticks: number): Promise<End | null> {
    return new Promise((answer) => this.requests.set(asker, { band, left: ticks, without: new Set(), answer }));
  }

  drop(asker: object): void {
    this.requests.get(asker)?.answer(null);
    this.requests.delete(asker);
    if (this.requests.size > 0) return;
    this.stopTimer();
    this.hasTimedOut = false;
  }

  dropAll(): void {
    for (const asker of [...this.requests.keys()]) this.drop(asker);
  }

  /** Those of the bands that have yet to ask. Any of a band's connections may ask for it. */
  missingFrom(awaited: ReadonlySet<number>): number[] {
    const asking = new Set(Array.from(this.requests.values(), ({ band }) => band));
    return [...awaited].filter((band) => !asking.has(band)).sort((a, b) => a - b);
  }

  /** The least that all have asked for, or null while a band is waited for. */
  nextBatch(awaited: ReadonlySet<number>): StepBatch<End> | null {
    const asking = [...this.requests];
    if (asking.length === 0) return null;
    const missing = this.missingFrom(awaited);
    if (missing.length > 0 && !this.hasTimedOut) {
      this.startTimer();
      return null;
    }
    this.stopTimer();
    const least = Math.min(...asking.map(([, { left }]) => left));
    const ticks = Math.min(least, MAX_BATCH_TICKS);
    const finish: StepBatch<End>['finish'] = (done, endOf) => {
      for (const [asker, request] of asking) {
        request.left -= done;
        for (const band of missing) request.without.add(band);
        if (request.left > 0 || this.requests.get(asker) !== request) continue;
        this.requests.delete(asker);
        this.hasTimedOut = false;
        request.answer(endOf(request.band, [...request.without]));
      }
    };
    return { ticks, completes: ticks === least, finish };
  }

  private startTimer(): void {
    const { seconds, onEnd } = this.timeout;
    if (seconds === undefined) return;
    this.timer ??= setTimeout(() => {
      this.hasTimedOut = true;
      onEnd();
    }, seconds * 1000);
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
