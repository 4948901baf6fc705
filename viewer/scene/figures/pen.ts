import { Color } from 'pixi.js';
import type { Canvas } from '../canvas.ts';

/** A point in body radii: x to the creature's right, y forward. */
export type Point = readonly [x: number, y: number];

/** A colour, or a shade of the species' own: -1 is black, 0 the colour itself, 1 white. */
export type Fill = string | number;

export interface Pose {
  /** From -1 to 1: which legs are forward, or how far through a wingbeat it is. */
  stride: number;
  /** 1 with the head thrust out to strike, and -1 with it down to feed. */
  head: number;
  /** On its side, or for a flier on the ground. */
  down: boolean;
}

export const STANDING: Pose = { stride: 0, head: 0, down: false };

export type Figure = (pen: Pen) => void;

export const IVORY = '#f4ecd6';

function shade(color: string, amount: number): string {
  const toward = amount < 0 ? 0 : 1;
  const channels = new Color(color).toRgbArray<number[]>();
  return new Color(channels.map((channel) => channel + (toward - channel) * Math.abs(amount))).toHex();
}

function mirrored(points: readonly Point[]): Point[] {
  return points.map(([x, y]) => [-x, y]);
}

/**
 * Draws the parts of a figure seen from above. Given a `rim`, it draws them all swollen by that width in one
 * colour instead, which outlines the whole animal without lines between its parts.
 */
export class Pen {
  constructor(
    private readonly canvas: Canvas,
    private readonly color: string,
    readonly pose: Pose,
    private readonly rim?: { width: number; color: string },
  ) {
    canvas.lineCap = 'round';
    canvas.lineJoin = 'round';
  }

  /** Four legs, of which the diagonal pairs swing together. A fallen animal's all lie to one side. */
  legs(ink: Fill, width: number, [x, front]: Point, hind: number): void {
    const { stride, down } = this.pose;
    for (const side of [1, -1]) {
      for (const [y, end] of [
        [front, 1],
        [hind, -1],
      ]) {
        const swing = 0.55 * stride * side * end;
        const foot: Point = down
          ? [x + 0.7, y + 0.2 * side + 0.15 * end]
          : [side * (x + 0.07 * Math.abs(stride)), y + swing + 0.1 * end];
        const hip: Point = [down ? 0 : side * x * 0.8, y];
        this.curve(ink, width, [hip, [foot[0], (y + foot[1]) / 2], foot]);
      }
    }
  }

  head(neck: number, draw: () => void): void {
    const { stride, head, down } = this.pose;
    const turn = down ? -0.7 : head < 0 ? 0.3 * stride : 0.05 * stride;
    // From above, a lowered head looks shorter.
    this.part([0, neck], turn, [1, 1 + (head > 0 ? 0.3 : 0.22) * head], draw);
  }

  tail(root: number, draw: () => void): void {
    this.part([0, root], 0.22 * this.pose.stride, [1, 1], draw);
  }

  /** They beat, sweep back in a dive, and fold on the ground. */
  wings(draw: () => void): void {
    const { stride, head, down } = this.pose;
    const span = down ? 0.27 : head > 0 ? 0.55 : 0.84 + 0.16 * stride;
    this.part([0, 0.6], 0, [span, down || head > 0 ? 1.35 : 1], draw);
  }

  /** A smooth symmetrical shape, given as its right half from front to back. */
  body(ink: Fill, rightHalf: readonly Point[]): void {
    this.shape(ink, [...rightHalf, ...mirrored(rightHalf).reverse()]);
  }

  shape(ink: Fill, outline: readonly Point[]): void {
    const [lastX, lastY] = outline[outline.length - 1];
    this.canvas.beginPath();
    this.canvas.moveTo((lastX + outline[0][0]) / 2, (lastY + outline[0][1]) / 2);
    for (const [index, [x, y]] of outline.entries()) {
      const [nextX, nextY] = outline[(index + 1) % outline.length];
      this.canvas.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
    }
    this.fill(ink);
  }

  shapePair(ink: Fill, right: readonly Point[]): void {
    this.shape(ink, right);
    this.shape(ink, mirrored(right));
  }

  oval(ink: Fill, [x, y]: Point, halfWidth: number, halfLength: number): void {
    this.canvas.beginPath();
    this.canvas.ellipse(x, y, halfWidth, halfLength, 0, 0, 2 * Math.PI);
    this.fill(ink);
  }

  ovalPair(ink: Fill, [x, y]: Point, halfWidth: number, halfLength: number): void {
    this.oval(ink, [x, y], halfWidth, halfLength);
    this.oval(ink, [-x, y], halfWidth, halfLength);
  }

  curve(ink: Fill, width: number, [from, bend, to]: readonly Point[]): void {
    this.canvas.beginPath();
    this.canvas.moveTo(...from);
    this.canvas.quadraticCurveTo(...bend, ...to);
    this.stroke(ink, width);
  }

  curvePair(ink: Fill, width: number, right: readonly Point[]): void {
    this.curve(ink, width, right);
    this.curve(ink, width, mirrored(right));
  }

  private part([x, y]: Point, turn: number, stretch: Point, draw: () => void): void {
    this.canvas.save();
    this.canvas.translate(x, y);
    this.canvas.rotate(turn);
    this.canvas.scale(...stretch);
    this.canvas.translate(-x, -y);
    draw();
    this.canvas.restore();
  }

  private fill(ink: Fill): void {
    this.canvas.fillStyle = this.styleOf(ink);
    this.canvas.fill();
    if (this.rim) this.stroke(ink, 0);
  }

  private stroke(ink: Fill, width: number): void {
    this.canvas.strokeStyle = this.styleOf(ink);
    this.canvas.lineWidth = width + 2 * (this.rim?.width ?? 0);
    this.canvas.stroke();
  }

  private styleOf(ink: Fill): string {
    return this.rim?.color ?? (typeof ink === 'string' ? ink : shade(this.color, ink));
  }
}
