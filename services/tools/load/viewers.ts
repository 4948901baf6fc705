import { SnapshotDecoder } from '../../../proto/decoder.ts';
import type { Camera } from './camera.ts';
import { recordMs, type Trial } from './readings.ts';
import { framedBytes, Sampler } from './sampler.ts';
import { Spectator } from './spectator.ts';
import type { Target } from './target.ts';

/** Pans about, and times what it is sent. */
export class Viewer extends Spectator {
  snapshots = 0;
  private readonly sampler: Sampler | null;
  private lastAt: number | null = null;

  constructor(target: Target, trial: Trial, camera: Camera, decodes: boolean) {
    super(target, trial, camera, 'binary');
    this.sampler = decodes ? new Sampler() : null;
  }

  protected see(picture: Buffer): void {
    const { readings } = this.trial;
    const now = performance.now();
    if (this.lastAt !== null) recordMs(readings.gaps, now - this.lastAt);
    this.lastAt = now;
    this.snapshots++;
    readings.bytes += framedBytes(picture.length);
    this.sampler?.read(picture, this.camera.rect, readings.sample);
  }
}

/** A second's ticks. No send rate leaves a longer gap. */
const LONGEST_SEND_GAP = 15;
const READING_SECONDS = 2;

/** Stops reading, and starts again. In binary it decodes every frame, which fails if a skip broke the chain of deltas. */
export class SlowViewer extends Spectator {
  private readonly decoder: SnapshotDecoder | null;
  private readonly stallSeconds: number;
  private seconds = 0;
  private tick: number | null = null;
  private isResuming = false;

  constructor(target: Target, trial: Trial, camera: Camera, format: 'binary' | 'json', stallSeconds: number) {
    super(target, trial, camera, format);
    this.decoder = format === 'binary' ? new SnapshotDecoder() : null;
    this.stallSeconds = stallSeconds;
  }

  override act(): void {
    const second = this.seconds++ % (this.stallSeconds + READING_SECONDS);
    if (second === 0) {
      this.socket.pause();
      this.trial.readings.slow.stalls++;
    } else if (second === this.stallSeconds) {
      this.socket.resume();
      this.isResuming = true;
    }
    super.act();
  }

  protected see(picture: Buffer): void {
    const { slow } = this.trial.readings;
    const tick =
      this.decoder?.decode(picture).tick ?? Number(/"tick":(\d+)/.exec(picture.toString('utf8', 0, 64))?.[1]);
    if (this.tick !== null && tick - this.tick > LONGEST_SEND_GAP) slow.skips++;
    if (this.isResuming) slow.resumed++;
    this.isResuming = false;
    this.tick = tick;
  }
}
