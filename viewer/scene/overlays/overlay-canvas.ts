import type { Camera } from '../camera.ts';
import { DARK_COLOR, LIGHT_COLOR } from '../palette.ts';

export interface Place {
  x: number;
  z: number;
}

const FONT = '600 12px system-ui, sans-serif';
const FLAG = new Path2D('M0 0V-24L15-18.5 0-13');

/** Draws signs at places in the world, at sizes in pixels. Every line has a dark casing, so it shows on any ground. */
export class OverlayCanvas {
  /** The labels so far, as left, top, right and bottom. */
  private readonly taken: number[][] = [];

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

  /** Keeps later labels off a thing. */
  reserve(centre: Place, pixels: number): void {
    const [x, y] = this.onScreen(centre);
    this.taken.push([x - pixels, y - pixels, x + pixels, y + pixels]);
  }

  /** `drop` is in pixels below the place. A label that would cover an earlier one is left out. */
  label(text: string, place: Place, drop: number, color = LIGHT_COLOR): void {
    const { canvas } = this;
    const [across, level] = this.onScreen(place);
    const y = level + drop;
    if (across < 0 || y < 0 || across > innerWidth || y > innerHeight) return;
    const half = canvas.measureText(text).width / 2 + 7;
    const x = Math.max(half, Math.min(across, innerWidth - half));
    if (this.taken.some(([x0, y0, x1, y1]) => x - half < x1 && x + half > x0 && y - 9 < y1 && y + 9 > y0)) return;
    this.taken.push([x - half, y - 9, x + half, y + 9]);
    canvas.beginPath();
    canvas.roundRect(x - half, y - 9, 2 * half, 18, 9);
    canvas.fillStyle = '#1d1811a8';
    canvas.fill();
    canvas.fillStyle = color;
    canvas.fillText(text, x, y + 0.5);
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
