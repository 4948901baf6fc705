import type { Overview } from '../../../proto/messages.ts';
import type { Band } from '../../net/band.ts';
import type { Camera } from '../camera.ts';
import { BAND_COLOR, DENSITY_COLORS, LEAD_COLOR } from '../palette.ts';
import { chance } from '../terrain/noise.ts';
import type { Atlas } from './atlas.ts';
import { particleColor, Stamps } from './stamps.ts';

/** The few are drawn over the many. */
const GROUPS = ['grazers', 'predators', 'people'] as const;
/** A dot is moved off its cell's centre by up to this share of the cell, or the grid would show as stripes. */
const SCATTER = 0.7;

/** The overview: for each cell and group, a dot whose area grows with the count. */
export class Density {
  readonly stamps: Stamps;

  constructor(
    private readonly atlas: Atlas,
    private readonly band: Band,
  ) {
    this.stamps = new Stamps(atlas.whole);
  }

  draw(overview: Overview | undefined, camera: Camera): void {
    if (overview) {
      for (const group of GROUPS) this.drawGroup(overview, group, camera);
      this.drawBand(camera);
    }
    this.stamps.show();
  }

  private drawGroup(overview: Overview, group: (typeof GROUPS)[number], { viewport, scale }: Camera): void {
    const { cells, columns, cellSize, origin } = overview;
    const counts = overview[group];
    const tint = particleColor(DENSITY_COLORS[group]);
    const purpose = 2 * GROUPS.indexOf(group);
    const growth = Math.min(0.8, 0.22 + 32 * scale);
    for (let place = 0; place < cells.length; place++) {
      if (counts[place] === 0) continue;
      const column = Math.round(origin[0] / cellSize) + (cells[place] % columns);
      const row = Math.round(origin[1] / cellSize) + Math.floor(cells[place] / columns);
      const x =
        origin[0] + ((cells[place] % columns) + 0.5 + SCATTER * (chance(column, row, purpose) - 0.5)) * cellSize;
      const z =
        origin[1] +
        (Math.floor(cells[place] / columns) + 0.5 + SCATTER * (chance(column, row, purpose + 1) - 0.5)) * cellSize;
      const pixels = Math.min(24, 2 + growth * Math.sqrt(counts[place]) * 1.5);
      this.stamps.stamp(this.atlas.dot, viewport.x + x * scale, viewport.y + z * scale, pixels).color = tint;
    }
  }

  private drawBand({ viewport, scale }: Camera): void {
    if (!this.band.place) return;
    const x = viewport.x + this.band.place.x * scale;
    const y = viewport.y + this.band.place.z * scale;
    this.stamps.stamp(this.atlas.ring, x, y, 26).color = particleColor(BAND_COLOR);
    this.stamps.stamp(this.atlas.pointer, x, y - 21, 18).color = particleColor(LEAD_COLOR);
  }
}
