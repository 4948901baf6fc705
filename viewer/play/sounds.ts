import type { Camera } from '../scene/camera.ts';
import type { SoundName } from '../scene/creatures/effects.ts';
import { FIGURES_FROM_SCALE } from '../scene/creatures/looks.ts';

interface SoundSpec {
  seconds: number;
  /** A tone that slides, and noise through a band that slides, each as [from Hz, to Hz, loudness]. */
  tone: [number, number, number];
  hiss: [number, number, number];
}

const SOUNDS: Record<SoundName, SoundSpec> = {
  strike: { seconds: 0.14, tone: [170, 55, 0.7], hiss: [1500, 400, 0.6] },
  throw: { seconds: 0.26, tone: [300, 200, 0.02], hiss: [600, 2600, 0.5] },
  death: { seconds: 0.6, tone: [190, 48, 0.55], hiss: [420, 120, 0.35] },
};
/** Or the sounds of a melee would run together. */
const LEAST_GAP_SECONDS = 0.06;

/** Short synthesised sounds of what happens on screen. */
export class Sounds {
  isOn = false;
  /** How many have been played. */
  played = 0;
  private audio: { context: AudioContext; noise: AudioBuffer } | undefined;
  private readonly playedAt = new Map<SoundName, number>();

  constructor(private readonly camera: Camera) {}

  /** Browsers start audio only in answer to a click or a key. */
  toggle(): void {
    this.isOn = !this.isOn;
    if (!this.audio) {
      const context = new AudioContext();
      const noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
      noise.copyToChannel(
        Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
        0,
      );
      this.audio = { context, noise };
    }
    void (this.isOn ? this.audio.context.resume() : this.audio.context.suspend());
  }

  play(name: SoundName, x: number, z: number): void {
    const { aim, view } = this.camera;
    if (!this.isOn || !this.audio || aim.scale < FIGURES_FROM_SCALE) return;
    const { context, noise } = this.audio;
    const [right, down] = [(x - aim.x) / (view[2] - aim.x), (z - aim.z) / (view[3] - aim.z)];
    const loudness = Math.min(1, 0.4 + aim.scale / 6) * (1 - Math.hypot(right, down) / 1.6);
    const start = context.currentTime;
    if (loudness <= 0 || start - (this.playedAt.get(name) ?? -1) < LEAST_GAP_SECONDS) return;
    this.playedAt.set(name, start);
    this.played++;

    const { seconds, tone, hiss } = SOUNDS[name];
    const pitch = 0.9 + 0.2 * Math.random();
    const side = new StereoPannerNode(context, { pan: Math.max(-1, Math.min(right, 1)) * 0.7 });
    side.connect(context.destination);
    const shape = (node: OscillatorNode | BiquadFilterNode, [from, to, level]: SoundSpec['tone']) => {
      node.frequency.setValueAtTime(from * pitch, start).exponentialRampToValueAtTime(to * pitch, start + seconds);
      const envelope = new GainNode(context);
      envelope.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(0.5 * level * loudness, start + (name === 'throw' ? 0.1 : 0.006))
        .exponentialRampToValueAtTime(0.001, start + seconds);
      node.connect(envelope).connect(side);
    };
    const oscillator = new OscillatorNode(context, { type: 'triangle' });
    const source = new AudioBufferSourceNode(context, { buffer: noise });
    shape(oscillator, tone);
    shape(source.connect(new BiquadFilterNode(context, { type: 'bandpass' })) as BiquadFilterNode, hiss);
    for (const node of [oscillator, source]) {
      node.start(start);
      node.stop(start + seconds);
    }
  }
}
