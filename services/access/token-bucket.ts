export interface Rate {
  perSecond: number;
  /** How many seconds' worth can be saved up. */
  burstSeconds: number;
}

/** One charge can take this long to pay off. Work that spans a suspension or a rebuild only seems to cost more. */
const MAX_WAIT_MS = 5000;

/** A token bucket that can go into debt, because the cost of work is often known only afterwards. */
export class TokenBucket {
  private readonly perMs: number;
  private readonly capacity: number;
  private tokens: number;
  private refilledAt = performance.now();

  constructor({ perSecond, burstSeconds }: Rate) {
    this.perMs = perSecond / 1000;
    this.tokens = this.capacity = perSecond * burstSeconds;
  }

  get balance(): number {
    const now = performance.now();
    const refilled = this.tokens + Math.max(0, now - this.refilledAt) * this.perMs;
    this.tokens = Math.max(this.tokens, Math.min(this.capacity, refilled));
    this.refilledAt = now;
    return this.tokens;
  }

  get isFull(): boolean {
    return this.balance >= this.capacity;
  }

  /** How long until it is out of debt. */
  get waitMs(): number {
    return Math.max(0, -this.balance / this.perMs);
  }

  /** Returns the balance. */
  spend(amount: number): number {
    this.tokens = this.balance - Math.min(amount, this.capacity + MAX_WAIT_MS * this.perMs);
    return this.tokens;
  }

  /** Adds what it earns in that time, beyond its capacity if need be. */
  credit(milliseconds: number): void {
    this.spend(-milliseconds * this.perMs);
  }
}
