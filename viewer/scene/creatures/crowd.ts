import { Color, Container } from 'pixi.js';
import type { NameTables, SpeciesSummary } from '../../../proto/messages.ts';
import type { Band } from '../../net/band.ts';
import type { LinkedFrame } from '../../net/frames.ts';
import type { Camera } from '../camera.ts';
import { FIGURE_REACH } from '../figures/figures.ts';
import { BAND_COLOR, LEAD_COLOR, SNEAKER_OPACITY } from '../palette.ts';
import type { Atlas } from './atlas.ts';
import { outlawColorOf } from './outlaws.ts';
import { particleColor, Stamps } from './stamps.ts';

/** Below this many pixels to the foot, a herd of legible figures would be one heap. */
const FIGURES_FROM_SCALE = 0.4;
const RADIANS = Math.PI / 180;
/** How far east, and as far south, a shadow falls for each foot of height. */
const SHADOW_SLANT = 0.25;

const BAND_TINT = particleColor(BAND_COLOR);
const LEAD_TINT = particleColor(LEAD_COLOR);
const FADED = particleColor(0xffffff, SNEAKER_OPACITY);
const FADED_BAND_TINT = particleColor(BAND_COLOR, SNEAKER_OPACITY);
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
  private readonly fliers: Stamps;
  private readonly above: Stamps;
  private readonly species: readonly SpeciesSummary[];
  private readonly tints: number[];
  /** By species, then by role. */
  private readonly outlawTints: (number | undefined)[][];
  /** By state of stealth. */
  private readonly isUnseen: boolean[];

  constructor(
    private readonly atlas: Atlas,
    { species, roles, sneaks }: NameTables,
    private readonly band: Band,
  ) {
    this.below = new Stamps(atlas.whole);
    this.bodies = new Stamps(atlas.whole);
    this.fliers = new Stamps(atlas.whole);
    this.above = new Stamps(atlas.whole);
    this.container.addChild(this.below.container, this.bodies.container, this.fliers.container, this.above.container);
    this.species = species;
    this.tints = species.map(({ look }) => particleColor(new Color(look.color).toNumber()));
    this.outlawTints = species.map(({ person }) =>
      roles.map((role) => outlawColorOf(role, person)).map((color) => color && particleColor(color)),
    );
    this.isUnseen = sneaks.map((sneak) => sneak === 'hidden' || sneak === 'noticed');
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
      const shadowShift = frame.lift[place] * SHADOW_SLANT * scale;
      const reach = radius * FIGURE_REACH;
      if (Math.min(across, down) + shadowShift < -reach || across > screenWidth + reach || down > screenHeight + reach)
        continue;
      if (scale < FIGURES_FROM_SCALE) this.drawDot(frame, place, across, down, radius * (0.9 + 1.2 * scale));
      else this.drawFigure(frame, place, across, down, radius, blend, shadowShift);
      visit?.(place, x, z);
    }
    this.below.show();
    this.bodies.show();
    this.fliers.show();
    this.above.show();
  }

  private layerOf(species: number): Stamps {
    return this.species[species].flies ? this.fliers : this.bodies;
  }

  private drawDot(frame: LinkedFrame, place: number, x: number, y: number, pixels: number): void {
    const { dot } = this.atlas;
    const species = frame.species[place];
    const bandTint = this.isUnseen[frame.sneak[place]] ? FADED_BAND_TINT : BAND_TINT;
    const tint = this.outlawTints[species][frame.role[place]] ?? this.tints[species];
    if (!frame.alive[place]) this.below.stamp(dot, x, y, pixels).color = CARCASS_TINT;
    else if (frame.band[place] === this.band.code) this.above.stamp(dot, x, y, pixels + 3).color = bandTint;
    else this.layerOf(species).stamp(dot, x, y, pixels + 1).color = tint;
    if (frame.id[place] === this.band.lead) this.drawLeadPointer(x, y - 6);
  }

  private drawFigure(
    frame: LinkedFrame,
    place: number,
    x: number,
    y: number,
    radius: number,
    blend: number,
    shadowShift: number,
  ): void {
    const { atlas } = this;
    const species = frame.species[place];
    const pixels = 2 * FIGURE_REACH * radius;
    const heading = (frame.fromHeading[place] + (frame.heading[place] - frame.fromHeading[place]) * blend) * RADIANS;
    if (!frame.alive[place]) {
      this.below.stamp(atlas.carcasses[species], x, y, pixels).rotation = heading;
      return;
    }
    const { flies } = this.species[species];
    // A walker off the ground is on a wall, and its shadow falls at its feet.
    const shift = flies ? shadowShift : 0;
    const figure = this.layerOf(species).stamp(atlas.figures[species], x, y, pixels);
    figure.rotation = heading;
    if (this.isUnseen[frame.sneak[place]]) figure.color = FADED;
    else
      this.below.stamp(atlas.shadows[species], x + 0.25 * radius + shift, y + 0.3 * radius + shift, pixels).rotation =
        heading;
    const outlawTint = this.outlawTints[species][frame.role[place]];
    if (outlawTint !== undefined) this.below.stamp(atlas.ring, x, y, pixels).color = outlawTint;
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
