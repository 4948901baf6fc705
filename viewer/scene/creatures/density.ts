import type { Overview } from '../../../proto/messages.ts';
import type { Camera } from '../camera.ts';
import { DENSITY_COLORS } from '../palette.ts';
import { hashAt } from '../terrain/noise.ts';
import type { Atlas } from './atlas.ts';
import { type SpriteBatch, tintOf } from './sprite-batch.ts';

/** The few are drawn over the many. */
export const DENSITY_SHAPES = { grazers: 'dot', predators: 'triangle', people: 'diamond' } as const;
const GROUPS = Object.keys(DENSITY_SHAPES) as (keyof typeof DENSITY_SHAPES)[];
/** A dot is moved off its cell's centre by up to this share of the cell, or the grid would show as stripes. */
const SCATTER = 0.7;

/** The overview: for each cell and group, a dot whose area grows with the count. */
export function drawDensity(overview: Overview, atlas: Atlas, sprites: SpriteBatch, { viewport, scale }: Camera): void {
  const { cells, columns, cellSize, origin } = overview;
  const [west, north] = origin.map((edge) => Math.round(edge / cellSize));
  const style = Math.min(1.2, 0.33 + 48 * scale);
  const { x: left, y: top } = viewport;
  for (const [index, group] of GROUPS.entries()) {
    const counts = overview[group];
    const [picture, tint] = [atlas[DENSITY_SHAPES[group]], tintOf(DENSITY_COLORS[group])];
    for (let place = 0; place < cells.length; place++) {
      if (counts[place] === 0) continue;
      const column = west + (cells[place] % columns);
      const row = north + Math.floor(cells[place] / columns);
      const x = (column + 0.5 + SCATTER * (hashAt(column, row, 2 * index) - 0.5)) * cellSize;
      const z = (row + 0.5 + SCATTER * (hashAt(column, row, 2 * index + 1) - 0.5)) * cellSize;
      const pixels = Math.min(24, 3 + index + style * Math.sqrt(counts[place]));
      sprites.add(picture, left + x * scale, top + z * scale, pixels, tint);
    }
  }
}
