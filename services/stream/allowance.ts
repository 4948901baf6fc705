/** A token bucket that holds one second's worth. What is refused is owed too, so that a flood stands out from a burst. */
export class Allowance {
  private readonly perSecond: number;
  private left: number;
  private countedAt: number;

  constructor(perSecond: number, now: number) {
    this.perSecond = perSecond;
    this.left = perSecond;
    this.countedAt = now;
  }

  /** `now` is in milliseconds. */
  spend(now: number): 'allowed' | 'refused' | 'flooding' {
    this.left = Math.min(this.perSecond, this.left + (Math.max(0, now - this.countedAt) * this.perSecond) / 1000) - 1;
    this.countedAt = now;
    if (this.left >= 0) return 'allowed';
    return this.left >= -this.perSecond ? 'refused' : 'flooding';
  }
}
