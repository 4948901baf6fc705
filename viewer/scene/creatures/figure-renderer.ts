import type { Texture } from 'pixi.js';
import { HELD_NAMES, HELD_SHIFT, WINDING_UP } from '../../../proto/tile.ts';
import type { LinkedFrame } from '../../net/frames.ts';
import { FIGURE_REACH } from '../figures/figures.ts';
import { SNEAKER_OPACITY } from '../palette.ts';
import type { Atlas } from './atlas.ts';
import type { Layers } from './layers.ts';
import type { Look } from './looks.ts';
import { tintOf, UNTINTED } from './sprite-batch.ts';

/** How far east, and as far south, a shadow falls for each foot of height. */
export const SHADOW_SLANT = 0.25;
const RADIANS = Math.PI / 180;
const FADED = tintOf(0xffffff, SNEAKER_OPACITY);
const FALL_TICKS = 10;
const LUNGE_TICKS = 5;
/** In feet a tick. */
const RUNNING_FROM = 0.58;
/** Pictures of the gait a tick. */
const GAIT_RATES = { walking: 0.6, running: 1.4, flying: 0.9 };
const HEAD_DOWN_ACTIONS = ['eat', 'butcher', 'feed', 'capture', 'gather'];

/** Poses each figure by what it is doing. It goes by the world's clock, so a paused world holds still. */
export class FigureRenderer {
  /** By id, the ticks of the latest blows struck and deaths. */
  readonly struckAt = new Map<number, number>();
  readonly diedAt = new Map<number, number>();
  private readonly isHeadDown: boolean[];
  private readonly standAction: number;
  private frame!: LinkedFrame;
  private blend = 0;
  private playhead = 0;
  private scale = 1;

  constructor(
    private readonly atlas: Atlas,
    private readonly layers: Layers,
    actions: string[],
  ) {
    this.isHeadDown = actions.map((action) => HEAD_DOWN_ACTIONS.includes(action));
    this.standAction = actions.indexOf('stand');
  }

  begin(frame: LinkedFrame, blend: number, playhead: number, scale: number): void {
    this.frame = frame;
    this.blend = blend;
    this.playhead = playhead;
    this.scale = scale;
  }

  /** It rolls over and fades into its carcass. */
  drawDead(place: number, { pictures }: Look, x: number, y: number, radius: number): void {
    const pixels = 2 * FIGURE_REACH * radius;
    const heading = this.headingOf(place);
    const fallen = Math.max(
      0,
      Math.min(1, (this.playhead - (this.diedAt.get(this.frame.id[place]) ?? -Infinity)) / FALL_TICKS),
    );
    this.layers.below.add(pictures.carcass, x, y, pixels, tintOf(0xffffff, fallen), heading + 0.5);
    if (fallen === 1) return;
    const tint = tintOf(0xffffff, 1 - fallen * fallen);
    this.layers.bodies.add(pictures.standing, x, y, pixels * (1 - 0.4 * fallen), tint, heading + 0.5 * fallen, pixels);
  }

  drawLiving(place: number, look: Look, across: number, down: number, radius: number, isUnseen: boolean): void {
    const { frame, layers } = this;
    const heading = this.headingOf(place);
    const sinceBlow = (this.playhead - (this.struckAt.get(frame.id[place]) ?? -Infinity)) / LUNGE_TICKS;
    // It draws back through the wind-up, and springs forward with the blow.
    const lunge =
      sinceBlow >= -0.3 && sinceBlow < 1 ? 1 - Math.abs(sinceBlow) : frame.marks[place] & WINDING_UP ? -0.5 : 0;
    const x = across + Math.sin(heading) * 0.5 * lunge * radius;
    const y = down - Math.cos(heading) * 0.5 * lunge * radius;
    const pixels = 2 * FIGURE_REACH * radius;
    // A walker off the ground is on a wall or up a tree, and its shadow falls at its feet.
    const lift = look.flies ? frame.lift[place] : 0;
    const shift = 0.25 * radius + lift * SHADOW_SLANT * this.scale;
    const tint = isUnseen ? FADED : UNTINTED;
    const shadowWidth = look.flies && lift === 0 ? 0.35 * pixels : pixels;
    if (!isUnseen) layers.below.add(look.pictures.shadow, x + shift, y + shift, shadowWidth, UNTINTED, heading, pixels);
    const weapon = look.person && this.atlas.weapons[HELD_NAMES[(frame.marks[place] >> HELD_SHIFT) & 3]];
    if (weapon) {
      const [right, ahead] = [0.92 * radius, (0.45 + 1.1 * lunge) * radius];
      const handX = x + Math.cos(heading) * right + Math.sin(heading) * ahead;
      const handY = y + Math.sin(heading) * right - Math.cos(heading) * ahead;
      layers.bodies.add(weapon, handX, handY, pixels, tint, heading - 0.35 * lunge);
    }
    const picture = lunge > 0 ? look.pictures.striking : this.pictureOf(place, look);
    (lift > 0 ? layers.fliers : layers.bodies).add(picture, x, y, pixels, tint, heading);
  }

  private headingOf(place: number): number {
    const { fromHeading, heading } = this.frame;
    return (fromHeading[place] + (heading[place] - fromHeading[place]) * this.blend) * RADIANS;
  }

  private pictureOf(place: number, { pictures, flies, person, predator }: Look): Texture {
    const { frame } = this;
    // Each keeps a time of its own, or a herd would march in step.
    const time = this.playhead + (Math.imul(frame.id[place], 0x9e3779b1) >>> 22);
    const gaitAt = (rate: number) => pictures.gait[(time * rate) & 7];
    if (flies && frame.lift[place] > 0) return time % 60 < 36 ? gaitAt(GAIT_RATES.flying) : pictures.gait[2];
    const east = frame.x[place] - frame.fromX[place];
    const south = frame.z[place] - frame.fromZ[place];
    const pace = Math.sqrt(east * east + south * south) / Math.max(1, frame.tick - frame.fromTick);
    if (pace > 0.03 && !flies) return gaitAt(pace > RUNNING_FROM ? GAIT_RATES.running : GAIT_RATES.walking);
    const crops = !person && !predator && frame.action[place] === this.standAction && time % 128 < 90;
    if (this.isHeadDown[frame.action[place]]) return pictures.feeding[(time / 4) & 1];
    return crops ? pictures.feeding[(time / 16) & 1] : pictures.resting;
  }
}
