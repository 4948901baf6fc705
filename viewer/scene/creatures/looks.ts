import { Color, type Texture } from 'pixi.js';
import type { NameTables, SpeciesSummary } from '../../../proto/messages.ts';
import { OUTLAW_COLORS } from '../palette.ts';
import type { Atlas, Pictures } from './atlas.ts';
import { tintOf } from './sprite-batch.ts';

/** Below this many pixels to the foot, a herd of legible figures would be one heap. */
export const FIGURES_FROM_SCALE = 0.4;
export const YOUNG_SIZE = 0.62;

/** In pixels: true to life when close, and otherwise just legible, with big animals still bigger than small ones. */
export function drawnRadius(radiusFeet: number, scale: number): number {
  const legible = (5.6 + 0.9 * radiusFeet) * Math.min(1.25, 0.5 + 0.4 * scale);
  return Math.max(radiusFeet * scale, legible);
}

/** An animal on guard is only wild. */
export function outlawKindOf(role: string, isPerson: boolean): keyof typeof OUTLAW_COLORS | undefined {
  if (role === 'thief') return 'thief';
  return role === 'hostile' || role === 'tracker' || (role === 'guard' && isPerson) ? 'hostile' : undefined;
}

/** All that drawing needs to know of a species. */
export interface Look extends SpeciesSummary {
  pictures: Pictures;
  tint: number;
  dot: Texture;
  /** By role. */
  warnings: ({ ring: Texture; tint: number } | undefined)[];
}

export function looksOf({ species, roles }: NameTables, atlas: Atlas): Look[] {
  return species.map((one, index) => ({
    ...one,
    pictures: atlas.species[index],
    tint: tintOf(new Color(one.look.color).toNumber()),
    dot: one.person ? atlas.diamond : one.predator ? atlas.triangle : atlas.dot,
    warnings: roles
      .map((role) => outlawKindOf(role, one.person))
      .map(
        (kind) =>
          kind && { ring: kind === 'thief' ? atlas.brokenRing : atlas.lozenge, tint: tintOf(OUTLAW_COLORS[kind]) },
      ),
  }));
}
