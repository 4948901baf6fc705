declare function setTimeout(callback: () => void, milliseconds: number): unknown;
declare function clearTimeout(timer: unknown): void;

const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 5000;

/** Spaces out the attempts to connect again, with waits that double, until they add up to the time allowed. */
export class Retries {
  private readonly allowedMs: number;
  private waitedMs = 0;
  private timer: unknown;

  constructor(seconds: number) {
    this.allowedMs = seconds * 1000;
  }

  /** Returns false once the time has run out. */
  schedule(attempt: () => void): boolean {
    if (!(this.waitedMs < this.allowedMs)) return false;
    // At random, so that the clients of a server that restarts do not all come back at once.
    const wait = Math.min(FIRST_WAIT_MS + this.waitedMs, LONGEST_WAIT_MS) * (0.5 + Math.random() / 2);
    this.waitedMs += wait;
    this.timer = setTimeout(attempt, wait);
    return true;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.waitedMs = 0;
  }
}
