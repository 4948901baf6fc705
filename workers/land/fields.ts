import { createNoise2D, type NoiseFunction2D } from 'simplex-noise';
import { mix, Random } from '../sim/index.ts';

/** The broad shapes of generated land. Everything here is in feet. */

export const LAKE_LEVEL = 300;
export const HIGHEST = 4000;

function smoothStep(from: number, to: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)));
  return t * t * (3 - 2 * t);
}

const SCARP_SPACING = 420;

/** Gathers a mountain side's rise into bands of cliff. They fade where it is grassy, which leaves ways up. */
export function withScarps(height: number, ruggedness: number, grassiness: number): number {
  if (ruggedness < 0.3) return height;
  const strength = smoothStep(0.3, 0.7, ruggedness) * smoothStep(0.05, -0.3, grassiness) * smoothStep(600, 900, height);
  const within = (height / SCARP_SPACING) % 1;
  return height + strength * 0.6 * SCARP_SPACING * (smoothStep(0.42, 0.58, within) - within);
}

export class LandFields {
  private readonly noise: NoiseFunction2D;

  constructor(seedHash: number) {
    const random = new Random(mix(seedHash, 2));
    this.noise = createNoise2D(() => random.below(0x10_0000) / 0x10_0000);
  }

  /** From -1 to 1. Each `layer` reads its own part of the one noise, turned so that no two share a grain. */
  wave(layer: number, x: number, z: number, length: number): number {
    const across = layer & 1 ? 0.8 : 0.28;
    const along = layer & 1 ? 0.6 : -0.96;
    return this.noise(
      (x * along - z * across) / length + layer * 17.3,
      (x * across + z * along) / length - layer * 9.1,
    );
  }

  /** 0 on the plains, 1 in the heart of a range. */
  ruggedness(x: number, z: number): number {
    return smoothStep(0.15, 0.85, 0.8 * this.wave(0, x, z, 95_000) + 0.3 * this.wave(1, x, z, 31_000));
  }

  /** Basins and hills, with ridges where it is rugged. Bending the coordinates makes valleys and shores wind. */
  height(x: number, z: number, ruggedness: number): number {
    const bentX = x + 2200 * this.wave(2, x, z, 14_000);
    const bentZ = z + 2200 * this.wave(3, x, z, 14_000);
    const hills =
      175 * this.wave(4, bentX, bentZ, 52_000) +
      105 * this.wave(5, bentX, bentZ, 17_000) +
      52 * this.wave(6, bentX, bentZ, 6500) +
      22 * this.wave(7, x, z, 2600);
    if (ruggedness === 0) return LAKE_LEVEL + 165 + hills;
    const crest = 1 - Math.abs(this.wave(8, bentX, bentZ, 24_000));
    const spur = 1 - Math.abs(this.wave(9, bentX, bentZ, 8000));
    const rib = 1 - Math.abs(this.wave(10, x, z, 3100));
    return LAKE_LEVEL + 165 + hills + ruggedness * crest * (1250 * crest + spur * (520 * spur + 150 * rib));
  }

  grassiness(x: number, z: number): number {
    return 0.6 * this.wave(14, x, z, 7000) + 0.4 * this.wave(15, x, z, 2100);
  }

  /** From about -1 to 1. Low ground is wetter. */
  moisture(x: number, z: number, height: number): number {
    const lowness = 0.3 * (1 - smoothStep(LAKE_LEVEL, LAKE_LEVEL + 160, height)) - 0.8 * smoothStep(1100, 1900, height);
    return (
      0.5 * this.wave(11, x, z, 60_000) +
      0.32 * this.wave(12, x, z, 12_000) +
      0.22 * this.wave(13, x, z, 3400) +
      lowness
    );
  }
}
