import { setTimeout as sleep } from 'node:timers/promises';
import { TICKS_PER_SECOND } from '../../workers/sim/index.ts';

const PERIOD_MS = 1000 / TICKS_PER_SECOND;
/** After a short delay it catches up by ticking early. More than this would show as a jump, so the time is dropped. */
const CATCH_UP_MS = 5 * PERIOD_MS;
const REPORT_EVERY_MS = 10_000;

export interface TimeSource {
  now(): number;
  sleep(milliseconds: number): Promise<unknown>;
}

export interface ClockOptions {
  step(): Promise<void>;
  signal: AbortSignal;
  /** Called with the ticks a second that were reached, after a stretch in which time was given up. */
  onOverload(tickRate: number): void;
  /** How many times faster than real time to run. */
  speed?(): number;
  time?: TimeSource;
}

const REAL_TIME: TimeSource = { now: () => performance.now(), sleep };

/** At a speed of 1, steps 15 times a second until the signal, one step at a time. Under overload it slows down and skips nothing. */
export async function runClock({
  step,
  signal,
  onOverload,
  speed = () => 1,
  time = REAL_TIME,
}: ClockOptions): Promise<void> {
  let due = time.now();
  let stretch = { start: due, ticks: 0, lostTime: false };
  while (!signal.aborted) {
    await step();
    stretch.ticks++;
    due += PERIOD_MS / speed();
    const now = time.now();
    if (now - due > CATCH_UP_MS) {
      due = now - CATCH_UP_MS;
      stretch.lostTime = true;
    }
    if (now - stretch.start >= REPORT_EVERY_MS) {
      if (stretch.lostTime) onOverload((stretch.ticks * 1000) / (now - stretch.start));
      stretch = { start: now, ticks: 0, lostTime: false };
    }
    if (due > now) await time.sleep(due - now);
  }
}
