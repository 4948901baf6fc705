import type { Camera } from '../camera.ts';
import { DARK_COLOR, LIGHT_COLOR } from '../palette.ts';

export interface Place {
  x: number;
  z: number;
}

/** `radius` is in pixels. */
type Body = Place & { radius: number };

/** Left, top, right and bottom, in pixels. */
export type Box = [number, number, number, number];

const overlap = (a: Box, b: Box) => a[0] < b[2] && a[2] > b[0] && a[1] < b[3] && a[3] > b[1];

const HALF_HEIGHT = 9;
const GAP = 3;
const FONT = '600 12px system-ui, sans-serif';
const FLAG = new Path2D('M0 0V-24L15-18.5 0-13');

/** Draws signs at places in the world, at sizes in pixels. Every line has a dark casing, so it shows on any ground. */
export class OverlayCanvas {
  readonly labels: { text: string; box: Box }[] = [];
  private readonly bodies: Box[] = [];

  constructor(
    readonly canvas: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {
    Object.assign(canvas, {
      font: FONT,
      textAlign: 'center',
      textBaseline: 'middle',
      lineCap: 'round',
      lineJoin: 'round',
    });
  }

  onScreen({ x, z }: Place): [x: number, y: number] {
    const { viewport, scale } = this.camera;
    return [viewport.x + x * scale, viewport.y + z * scale];
  }

  inWorld([x, y]: [number, number]): Place {
    const { viewport, scale } = this.camera;
    return { x: (x - viewport.x) / scale, z: (y - viewport.y) / scale };
  }

  line(places: Place[], color: string, dashes: number[] = []): void {
    this.canvas.beginPath();
    for (const place of places) this.canvas.lineTo(...this.onScreen(place));
    // Dashing a line that runs miles off screen takes seconds.
    const length = Math.hypot(places[0].x - places[places.length - 1].x, places[0].z - places[places.length - 1].z);
    this.stroke(color, 1.5, length * this.camera.scale < 5000 ? dashes : []);
  }

  circle(centre: Place, pixels: number, color: string, dashes: number[] = []): void {
    this.canvas.beginPath();
    this.canvas.arc(...this.onScreen(centre), pixels, 0, 2 * Math.PI);
    this.stroke(color, 1.5, dashes);
  }

  /** Four corners round a thing. */
  brackets(centre: Place, pixels: number, color: string): void {
    const [x, y] = this.onScreen(centre);
    const arm = Math.min(8, pixels / 2);
    this.canvas.beginPath();
    for (const [east, south] of [
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ]) {
      this.canvas.moveTo(x + east * (pixels - arm), y + south * pixels);
      this.canvas.lineTo(x + east * pixels, y + south * pixels);
      this.canvas.lineTo(x + east * pixels, y + south * (pixels - arm));
    }
    this.stroke(color, 2);
  }

  reticle(centre: Place, pixels: number, color: string): void {
    const [x, y] = this.onScreen(centre);
    this.canvas.beginPath();
    this.canvas.arc(x, y, pixels, 0, 2 * Math.PI);
    for (const [east, south] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]) {
      this.canvas.moveTo(x + east * (pixels - 3), y + south * (pixels - 3));
      this.canvas.lineTo(x + east * (pixels + 5), y + south * (pixels + 5));
    }
    this.stroke(color, 1.5);
  }

  flag(place: Place, color: string): void {
    const { canvas } = this;
    this.circle(place, 4, color);
    canvas.save();
    canvas.translate(...this.onScreen(place));
    Object.assign(canvas, { fillStyle: color, strokeStyle: DARK_COLOR, lineWidth: 1.75 });
    canvas.fill(FLAG);
    canvas.stroke(FLAG);
    canvas.restore();
  }

  /** Keeps the names and captions that follow off these. */
  avoid(creatures: Body[]): void {
    for (const one of creatures) this.bodies.push(this.boxAround([one]));
  }

  /** `drop` is in pixels below the place. A label that would cover an earlier one is left out. */
  label(text: string, place: Place, drop: number, color = LIGHT_COLOR): void {
    const [x, y] = this.onScreen(place);
    const box = this.boxAt(x, y + drop, this.halfWidthOf(text));
    if (this.isFree(box) && x >= 0 && x <= innerWidth) this.write(text, box, color);
  }

  /** On the first side of some creatures where it covers nobody, and lies between `edges`. With no such side it is left out. */
  labelBeside(text: string, creatures: Body[], color = LIGHT_COLOR, edges = [-Infinity, Infinity]): void {
    const [left, top, right, bottom] = this.boxAround(creatures);
    if (right < 0 || left > innerWidth) return;
    const [x, y, half] = [(left + right) / 2, (top + bottom) / 2, this.halfWidthOf(text)];
    const box = [
      this.boxAt(x, bottom + GAP + HALF_HEIGHT, half),
      this.boxAt(x, top - GAP - HALF_HEIGHT, half),
      this.boxAt(right + GAP + half, y, half),
      this.boxAt(left - GAP - half, y, half),
    ].find(
      (side) =>
        side[0] >= edges[0] &&
        side[2] <= edges[1] &&
        this.isFree(side) &&
        !this.bodies.some((body) => overlap(side, body)),
    );
    if (box) this.write(text, box, color);
  }

  /** A figure, with its ring and health bar, reaches twice its radius. */
  private boxAround(creatures: Body[]): Box {
    const edges = (axis: 0 | 1, way: number) => creatures.map((one) => this.onScreen(one)[axis] + way * 2 * one.radius);
    return [Math.min(...edges(0, -1)), Math.min(...edges(1, -1)), Math.max(...edges(0, 1)), Math.max(...edges(1, 1))];
  }

  private halfWidthOf(text: string): number {
    return this.canvas.measureText(text).width / 2 + 7;
  }

  private boxAt(across: number, y: number, half: number): Box {
    const x = Math.max(half, Math.min(across, innerWidth - half));
    return [x - half, y - HALF_HEIGHT, x + half, y + HALF_HEIGHT];
  }

  private isFree(box: Box): boolean {
    return box[1] >= 0 && box[3] <= innerHeight && !this.labels.some((label) => overlap(box, label.box));
  }

  private write(text: string, box: Box, color: string): void {
    const { canvas } = this;
    const [left, top, right, bottom] = box;
    this.labels.push({ text, box });
    canvas.beginPath();
    canvas.roundRect(left, top, right - left, bottom - top, HALF_HEIGHT);
    canvas.fillStyle = '#1d1811a8';
    canvas.fill();
    canvas.fillStyle = color;
    canvas.fillText(text, (left + right) / 2, (top + bottom) / 2 + 0.5);
  }

  private stroke(color: string, width: number, dashes: number[] = []): void {
    const { canvas } = this;
    canvas.setLineDash(dashes);
    canvas.strokeStyle = '#1d181180';
    canvas.lineWidth = width + 2;
    canvas.stroke();
    canvas.strokeStyle = color;
    canvas.lineWidth = width;
    canvas.stroke();
    canvas.setLineDash([]);
  }
}
