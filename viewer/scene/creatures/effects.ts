import type { EventMessage } from '../../../proto/messages.ts';
import type { Camera } from '../camera.ts';
import { FIGURE_REACH } from '../figures/figures.ts';
import type { Atlas } from './atlas.ts';
import { type FigureRenderer, SHADOW_SLANT } from './figure-renderer.ts';
import type { Layers } from './layers.ts';
import { drawnRadius, FIGURES_FROM_SCALE } from './looks.ts';
import type { Playback } from './playback.ts';
import { tintOf, UNTINTED } from './sprite-batch.ts';

export type SoundName = 'strike' | 'throw' | 'death';
export type PlaySound = (noise: SoundName, x: number, z: number) => void;

type Blow = Extract<EventMessage, { kind: 'hit' | 'died' }> & { heard?: true };

const BURST_TICKS = 6;
const RIPPLE_TICKS = 24;
/** Nothing is drawn while the tab is hidden, so nothing expires either. */
const MAX_BLOWS = 256;
const MISSILE_SHADOW = tintOf(0, 0.3);

/** Blows, deaths and missiles. Each shows, and is heard, when the playhead reaches its tick. */
export class Effects {
  private blows: Blow[] = [];
  /** A missile keeps its velocity, which is all that tells it from another. */
  private flying = new Set<string>();

  constructor(
    private readonly atlas: Atlas,
    private readonly layers: Layers,
    private readonly figures: FigureRenderer,
    private readonly playSound: PlaySound,
  ) {}

  take(event: EventMessage): void {
    if ((event.kind === 'hit' || event.kind === 'died') && this.blows.push(event) > MAX_BLOWS) this.blows.shift();
  }

  /** To be called before the creatures are drawn. */
  draw(playback: Playback, camera: Camera): void {
    const { figures } = this;
    const { playhead } = playback;
    figures.struckAt.clear();
    figures.diedAt.clear();
    if (!playback.frame) return;
    this.blows = this.blows.filter(({ tick }) => playhead - tick < RIPPLE_TICKS);
    for (const blow of this.blows) {
      if (blow.kind === 'died') figures.diedAt.set(blow.creature, blow.tick);
      else if (blow.by !== null && blow.weapon !== 'spear' && blow.weapon !== 'rock')
        figures.struckAt.set(blow.by, blow.tick);
      if (playhead >= blow.tick) this.drawBlow(blow, playhead - blow.tick, camera);
    }
    this.drawMissiles(playback, camera);
  }

  private drawBlow(blow: Blow, age: number, { scale, viewport }: Camera): void {
    if (!blow.heard) this.playSound(blow.kind === 'died' ? 'death' : 'strike', blow.x, blow.z);
    blow.heard = true;
    const [x, y] = [viewport.x + blow.x * scale, viewport.y + blow.z * scale];
    const size = 2 * drawnRadius(1.2, scale);
    if (blow.kind === 'died') {
      const spent = age / RIPPLE_TICKS;
      this.layers.above.add(this.atlas.ring, x, y, size * (1.5 + 3 * spent), tintOf(0xffe9d0, 0.7 * (1 - spent)));
    } else if (age < BURST_TICKS) {
      const spent = age / BURST_TICKS;
      this.layers.above.add(
        this.atlas.burst,
        x,
        y,
        size * (0.9 + spent),
        tintOf(0xfff2b8, 1 - spent * spent),
        blow.tick,
      );
    }
  }

  private drawMissiles({ frame, playhead }: Playback, { scale, viewport }: Camera): void {
    if (!frame || (frame.missiles.length === 0 && this.flying.size === 0)) return;
    const before = this.flying;
    this.flying = new Set(frame.missiles.map(({ velocity }) => velocity.join()));
    const pixels = 2.4 * FIGURE_REACH * drawnRadius(1, scale);
    for (const { weapon, x, z, lift, velocity } of frame.missiles) {
      if (!before.has(velocity.join())) this.playSound('throw', x, z);
      const picture = this.atlas.weapons[weapon];
      if (!picture || scale < FIGURES_FROM_SCALE) continue;
      const early = Math.min(2, frame.tick - playhead);
      const across = viewport.x + (x - velocity[0] * early) * scale;
      const down = viewport.y + (z - velocity[1] * early) * scale;
      const heading = Math.atan2(velocity[0], -velocity[1]);
      const shift = Math.max(3, lift * SHADOW_SLANT * scale);
      this.layers.below.add(picture, across + shift, down + shift, pixels, MISSILE_SHADOW, heading);
      this.layers.fliers.add(picture, across, down, pixels, UNTINTED, heading);
    }
  }
}
