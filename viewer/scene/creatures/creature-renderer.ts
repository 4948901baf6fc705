import type { NameTables } from '../../../proto/messages.ts';
import { YOUNG } from '../../../proto/tile.ts';
import type { LinkedFrame } from '../../net/frames.ts';
import type { Band } from '../../play/band.ts';
import type { Camera } from '../camera.ts';
import { FIGURE_REACH } from '../figures/figures.ts';
import { BAND_COLOR, LEAD_COLOR, SNEAKER_OPACITY } from '../palette.ts';
import type { Atlas } from './atlas.ts';
import { FigureRenderer, SHADOW_SLANT } from './figure-renderer.ts';
import type { Layers } from './layers.ts';
import { drawnRadius, FIGURES_FROM_SCALE, type Look, looksOf, YOUNG_SIZE } from './looks.ts';
import type { Playback } from './playback.ts';
import { tintOf } from './sprite-batch.ts';

const BAND_TINT = tintOf(BAND_COLOR);
const LEAD_TINT = tintOf(LEAD_COLOR);
const FADED_BAND_TINT = tintOf(BAND_COLOR, SNEAKER_OPACITY);
const RIVAL_TINT = tintOf(0xffffff);
const BAR_TINT = tintOf(0x1d1811);
const HURT_TINT = tintOf(0xf3eeb0);
const HALF_DEAD_TINT = tintOf(0xff5233);
const CARCASS_TINT = tintOf(0x6e1c16);
const DOT_MARGIN = 12;
/** On one screen. More would hide each other, and take too long to draw. */
const MAX_FIGURES = 3000;
/** Lower, so that a count near the limit does not flip between pictures. */
const FIGURES_AGAIN = 2500;

function countOnScreen({ x, z, count }: LinkedFrame, { scale, viewport }: Camera): number {
  let seen = 0;
  for (let place = 0; place < count; place++) {
    const across = viewport.x + x[place] * scale;
    const down = viewport.y + z[place] * scale;
    if (across >= 0 && down >= 0 && across <= viewport.screenWidth && down <= viewport.screenHeight) seen++;
  }
  return seen;
}

/** Draws the creatures of a frame in screen pixels, with their side and health. */
export class CreatureRenderer {
  readonly figures: FigureRenderer;
  private readonly looks: Look[];
  /** By state of stealth. */
  private readonly isUnseen: boolean[];
  private isThronged = false;

  constructor(
    private readonly atlas: Atlas,
    private readonly layers: Layers,
    names: NameTables,
    private readonly band: Band,
  ) {
    this.looks = looksOf(names, atlas);
    this.figures = new FigureRenderer(atlas, layers, names.actions);
    this.isUnseen = names.sneaks.map((sneak) => sneak === 'hidden' || sneak === 'noticed');
  }

  draw(playback: Playback, camera: Camera): void {
    const { frame, blend, playhead } = playback;
    if (!frame) return;
    const isFarOut = camera.scale < FIGURES_FROM_SCALE;
    this.isThronged = !isFarOut && countOnScreen(frame, camera) > (this.isThronged ? FIGURES_AGAIN : MAX_FIGURES);
    if (isFarOut || this.isThronged) this.drawDots(frame, blend, camera);
    else this.drawFigures(frame, blend, playhead, camera);
  }

  private drawDots(frame: LinkedFrame, blend: number, { scale, viewport }: Camera): void {
    const { x: left, y: top, screenWidth, screenHeight } = viewport;
    const { below, bodies, above } = this.layers;
    const { fromX, fromZ, x, z, species, alive, band, role } = frame;
    // In a crowd seen close, marks that went on swelling would be many times the size of their bodies.
    const swell = 0.9 + 1.2 * Math.min(scale, FIGURES_FROM_SCALE);
    const sizes = this.looks.map(({ radius, predator }) => drawnRadius(radius, scale) * swell + (predator ? 3 : 1));
    const ownBand = this.band.code ?? -2;
    for (let place = 0; place < frame.count; place++) {
      const across = left + (fromX[place] + (x[place] - fromX[place]) * blend) * scale;
      const down = top + (fromZ[place] + (z[place] - fromZ[place]) * blend) * scale;
      if (
        across < -DOT_MARGIN ||
        down < -DOT_MARGIN ||
        across > screenWidth + DOT_MARGIN ||
        down > screenHeight + DOT_MARGIN
      )
        continue;
      const look = this.looks[species[place]];
      const pixels = sizes[species[place]];
      if (alive[place] === 0) below.add(this.atlas.dot, across, down, pixels - 1, CARCASS_TINT);
      else if (band[place] !== ownBand)
        bodies.add(look.dot, across, down, pixels, look.warnings[role[place]]?.tint ?? look.tint);
      else {
        above.add(look.dot, across, down, pixels + 4, this.isUnseen[frame.sneak[place]] ? FADED_BAND_TINT : BAND_TINT);
        if (frame.id[place] === this.band.lead) above.add(this.atlas.pointer, across, down - 14, 16, LEAD_TINT);
      }
    }
  }

  private drawFigures(frame: LinkedFrame, blend: number, playhead: number, { scale, viewport }: Camera): void {
    const { x: left, y: top, screenWidth, screenHeight } = viewport;
    const { figures } = this;
    figures.begin(frame, blend, playhead, scale);
    for (let place = 0; place < frame.count; place++) {
      const look = this.looks[frame.species[place]];
      const x = left + (frame.fromX[place] + (frame.x[place] - frame.fromX[place]) * blend) * scale;
      const y = top + (frame.fromZ[place] + (frame.z[place] - frame.fromZ[place]) * blend) * scale;
      const radius = drawnRadius(look.radius, scale) * (frame.marks[place] & YOUNG ? YOUNG_SIZE : 1);
      const reach = radius * FIGURE_REACH;
      if (
        Math.min(x, y) + frame.lift[place] * SHADOW_SLANT * scale < -reach ||
        x > screenWidth + reach ||
        y > screenHeight + reach
      )
        continue;
      if (!frame.alive[place]) figures.drawDead(place, look, x, y, radius);
      else {
        figures.drawLiving(place, look, x, y, radius, this.isUnseen[frame.sneak[place]]);
        this.drawSigns(frame, place, look, x, y, radius);
      }
    }
  }

  private drawSigns(frame: LinkedFrame, place: number, look: Look, x: number, y: number, radius: number): void {
    const { atlas } = this;
    const { below, above } = this.layers;
    const pixels = 2 * FIGURE_REACH * radius;
    const warning = look.warnings[frame.role[place]];
    if (warning) below.add(warning.ring, x, y, 1.15 * pixels, warning.tint);
    if (frame.band[place] >= 0) {
      const leads = frame.id[place] === this.band.lead;
      below.add(
        atlas.ring,
        x,
        y,
        pixels,
        leads ? LEAD_TINT : frame.band[place] === this.band.code ? BAND_TINT : RIVAL_TINT,
      );
      if (leads) above.add(atlas.pointer, x, y - pixels / 2 - 9, 14, LEAD_TINT);
    }
    const health = frame.health[place];
    if (health === 1) return;
    const width = Math.min(8 + 2 * radius, 48);
    const level = y - 1.9 * radius - 2;
    above.add(atlas.block, x, level, width + 2, BAR_TINT, 0, 5);
    above.add(
      atlas.block,
      x - (width * (1 - health)) / 2,
      level,
      width * health,
      health > 0.5 ? HURT_TINT : HALF_DEAD_TINT,
      0,
      3,
    );
  }
}
