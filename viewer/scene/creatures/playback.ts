import type { LinkedFrame } from '../../net/frames.ts';

/** The playhead aims to reach the newest frame this many arrival gaps from now, which absorbs one late frame. */
const GAPS_BEHIND = 2;
/** A hidden tab draws nothing, so frames must not pile up waiting for it. */
const MAX_QUEUED = 8;
const LONGEST_GAP_MS = 1000;
const STEP_MS = 120;

/**
 * Plays frames a little late, so that there is nearly always one to move toward. The pace follows arrivals rather
 * than the nominal tick rate, because an overloaded world slows down.
 */
export class Playback {
  private readonly queue: LinkedFrame[] = [];
  /** The tick that is on screen, with its fraction. */
  playhead = 0;
  private ticksPerMs = 0;
  private meanGapMs = 100;
  private arrivedAt = 0;
  private advancedAt = 0;

  /** The frame being moved toward. */
  get frame(): LinkedFrame | undefined {
    return this.queue[0];
  }

  /** How far the playhead is from the frame's `from` columns to its present ones: 0 to 1. */
  get blend(): number {
    const { frame } = this;
    if (!frame || frame.tick === frame.fromTick) return 1;
    return Math.max(0, Math.min(1, (this.playhead - frame.fromTick) / (frame.tick - frame.fromTick)));
  }

  /** No frame follows one that came of a step, so that is played at once. */
  add(frame: LinkedFrame, now: number, isStep = false): void {
    this.advance(now);
    const newest = this.queue.at(-1);
    if (!newest || frame.tick < newest.tick) {
      this.clear();
      this.playhead = frame.tick;
    } else if (!isStep) {
      this.meanGapMs += (Math.min(now - this.arrivedAt, LONGEST_GAP_MS) - this.meanGapMs) / 8;
    }
    this.arrivedAt = now;
    this.queue.push(frame);
    if (this.queue.length > MAX_QUEUED) this.queue.shift();
    this.playhead = Math.max(this.playhead, this.queue[0].fromTick);
    this.ticksPerMs = (frame.tick - this.playhead) / (isStep ? STEP_MS : GAPS_BEHIND * Math.max(this.meanGapMs, 1));
  }

  advance(now: number): void {
    const newest = this.queue.at(-1);
    if (newest) this.playhead = Math.min(newest.tick, this.playhead + (now - this.advancedAt) * this.ticksPerMs);
    this.advancedAt = now;
    while (this.queue.length > 1 && this.queue[0].tick <= this.playhead) this.queue.shift();
  }

  clear(): void {
    this.queue.length = 0;
  }
}
