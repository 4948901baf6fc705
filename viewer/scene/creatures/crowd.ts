import { Color, Container } from 'pixi.js';
import type { SpeciesSummary } from '../../../proto/messages.ts';
import type { Band } from '../../net/band.ts';
import type { LinkedFrame } from '../../net/frames.ts';
import type { Camera } from '../camera.ts';
import { FIGURE_REACH } from '../figures/figures.ts';
import { BAND_COLOR, LEAD_COLOR } from '../palette.ts';
import type { Atlas } from './atlas.ts';
import { particleColor, Stamps } from './stamps.ts';

/** Below this many pixels to the foot, a herd of legible figures would be one heap. */
const FIGURES_FROM_SCALE = 0.4;
const RADIANS = Math.PI / 180;

const BAND_TINT = particleColor(BAND_COLOR);
const LEAD_TINT = particleColor(LEAD_COLOR);
const BAR_TINT = particleColor(0x1d1811);
const HURT_TINT = particleColor(0xe9e36a);
const HALF_DEAD_TINT = particleColor(0xff5233);
const CARCASS_TINT = particleColor(0x6e1c16);

/** In pixels: true to life when close, and otherwise just legible, with big animals still bigger than small ones. */
export function drawnRadius(radiusFeet: number, scale: number): number {
  const legible = (5.6 + 0.9 * radiusFeet) * Math.min(1, 0.5 + 0.4 * scale);
  return Math.max(radiusFeet * scale, legible);
}

export type Visitor = (place: number, x: number, z: number) => void;

/** Draws the creatures of a frame, in screen pixels. */
export class Crowd {
  readonly container = new Container();
  private readonly below: Stamps;
  private readonly bodies: Stamps;
  private readonly above: Stamps;
  private readonly tints: number[];

  constructor(
    private readonly atlas: Atlas,
    private readonly species: readonly SpeciesSummary[],
    private readonly band: Band,
  ) {
    this.below = new Stamps(atlas.whole);
    this.bodies = new Stamps(atlas.whole);
    this.above = new Stamps(atlas.whole);
    this.container.addChild(this.below.container, this.bodies.container, this.above.container);
    this.tints = species.map(({ look }) => particleColor(new Color(look.color).toNumber()));
  }

  /** `visit` hears of each creature that is drawn, and where in the world. */
  draw(frame: LinkedFrame | undefined, blend: number, camera: Camera, visit?: Visitor): void {
    const { scale } = camera;
    const { x: left, y: top, screenWidth, screenHeight } = camera.viewport;
    for (let place = 0; frame && place < frame.count; place++) {
      const x = frame.fromX[place] + (frame.x[place] - frame.fromX[place]) * blend;
      const z = frame.fromZ[place] + (frame.z[place] - frame.fromZ[place]) * blend;
      const across = left + x * scale;
      const down = top + z * scale;
      const radius = drawnRadius(this.species[frame.species[place]].radius, scale);
      const reach = radius * FIGURE_REACH;
      if (across < -reach || down < -reach || across > screenWidth + reach || down > screenHeight + reach) continue;
      if (scale < FIGURES_FROM_SCALE) this.drawDot(frame, place, across, down, radius * (0.9 + 1.2 * scale));
      else this.drawFigure(frame, place, across, down, radius, blend);
      visit?.(place, x, z);
    }
    this.below.show();
    this.bodies.show();
    this.above.show();
  }

  private drawDot(frame: LinkedFrame, place: number, x: number, y: number, pixels: number): void {
    const { dot } = this.atlas;
    if (!frame.alive[place]) this.below.stamp(dot, x, y, pixels).color = CARCASS_TINT;
    else if (frame.band[place] === this.band.code) this.above.stamp(dot, x, y, pixels + 3).color = BAND_TINT;
    else this.bodies.stamp(dot, x, y, pixels + 1).color = this.tints[frame.species[place]];
    if (frame.id[place] === this.band.lead) this.drawLeadPointer(x, y - 6);
  }

  private drawFigure(frame: LinkedFrame, place: number, x: number, y: number, radius: number, blend: number): void {
    const { atlas } = this;
    const species = frame.species[place];
    const pixels = 2 * FIGURE_REACH * radius;
    const heading = (frame.fromHeading[place] + (frame.heading[place] - frame.fromHeading[place]) * blend) * RADIANS;
    if (!frame.alive[place]) {
      this.below.stamp(atlas.carcasses[species], x, y, pixels).rotation = heading;
      return;
    }
    const shadow = this.below.stamp(atlas.shadows[species], x + 0.25 * radius, y + 0.3 * radius, pixels);
    shadow.rotation = heading;
    this.bodies.stamp(atlas.figures[species], x, y, pixels).rotation = heading;
    if (frame.band[place] === this.band.code) {
      const leads = frame.id[place] === this.band.lead;
      this.below.stamp(atlas.ring, x, y, pixels).color = leads ? LEAD_TINT : BAND_TINT;
      if (leads) this.drawLeadPointer(x, y - pixels / 2 - 4);
    }
    if (frame.health[place] < 1)
      this.drawHealth(x, y - 1.9 * radius - 2, Math.min(8 + 2 * radius, 60), frame.health[place]);
  }

  private drawLeadPointer(x: number, tip: number): void {
    this.above.stamp(this.atlas.pointer, x, tip - 7, 16).color = LEAD_TINT;
  }

  private drawHealth(x: number, y: number, width: number, health: number): void {
    const { block } = this.atlas;
    const back = this.above.stamp(block, x, y, width + 2);
    back.scaleY = 5 / block.orig.height;
    back.color = BAR_TINT;
    const bar = this.above.stamp(block, x - (width * (1 - health)) / 2, y, width * health);
    bar.scaleY = 3 / block.orig.height;
    bar.color = health > 0.5 ? HURT_TINT : HALF_DEAD_TINT;
  }
}
