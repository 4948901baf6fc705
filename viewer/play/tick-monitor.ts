import type { Pace } from '../../proto/messages.ts';

const WINDOW_MS = 6000;
const SILENCE_MS = 4000;
const SLOW_BELOW = 0.8;

/** How fast the world's ticks arrive, against how fast they should. */
export class TickMonitor {
  private arrivals: { tick: number; at: number }[] = [];

  constructor(private readonly tickRate: number) {}

  /** After a change of pace, earlier arrivals say nothing. */
  restart(tick: number, at: number): void {
    this.arrivals = [{ tick, at }];
  }

  record(tick: number, at: number): void {
    this.arrivals.push({ tick, at });
    while (at - this.arrivals[1]?.at > WINDOW_MS) this.arrivals.shift();
  }

  /** What to call the state of a world that is connected. */
  describe(
    { paused, lockstep, speed, reason }: Pace,
    now: number,
  ): { state: 'live' | 'paused' | 'behind'; words: string } {
    if (reason === 'disk-full') return { state: 'paused', words: "Paused: the server's disk is full" };
    if (reason === 'end-of-history') return { state: 'paused', words: 'Paused at the end of history' };
    if (paused) return { state: 'paused', words: 'Paused' };
    if (lockstep) return { state: 'paused', words: 'Lockstep: moves when stepped' };
    const [first, last] = [this.arrivals[0], this.arrivals[this.arrivals.length - 1]];
    // At a low speed, even a healthy world is silent for long.
    if (now - last.at > SILENCE_MS / Math.min(1, speed))
      return { state: 'behind', words: 'Behind: waiting for the server' };
    const share = (1000 * (last.tick - first.tick)) / (last.at - first.at) / (this.tickRate * speed);
    if (last.at - first.at >= WINDOW_MS && share < SLOW_BELOW)
      return { state: 'behind', words: `Behind: running at ${Math.round(share * 20) * 5}%` };
    return { state: 'live', words: speed === 1 ? 'Live' : `Live at ${speed}×` };
  }
}
