import type { Renderer } from 'pixi.js';
import { Viewport } from 'pixi-viewport';
import type { Rect } from '../../proto/messages.ts';
import { layoutOf, MAP_CENTRES } from '../layout.ts';

const CLOSEST_PIXELS_PER_FOOT = 20;
const FLIGHT_MS = 500;
/** Beyond this many screens a flight would show only a blur of unpainted land, so the camera cuts. */
const LONGEST_FLIGHT = 2;
/** The share of the screen that the whole world fills at the furthest zoom. */
const WORLD_SHARE = 0.92;

interface Aim {
  x: number;
  z: number;
  scale: number;
}

/** Which part of the world is on screen. It takes drags, the wheel and pinches by itself. */
export class Camera {
  /** Its children are in feet. */
  readonly viewport: Viewport;
  /** Called when the user moves the camera off its place. */
  onPan: (() => void) | undefined;
  private flight: { from: Aim; to: Aim; start: number } | undefined;
  private readonly glides = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  private size: readonly number[] = [1, 1];
  /** Where on screen the aim is, in pixels. */
  private centre = { x: 0, y: 0 };

  constructor(private readonly renderer: Renderer) {
    this.viewport = new Viewport({ events: renderer.events, passiveWheel: false });
    this.viewport
      .drag({ mouseButtons: 'left-middle', wheel: false })
      .pinch()
      .wheel({ percent: 0.6, trackpadPinch: true, smooth: this.glides && 5 });
    this.viewport.on('drag-start', () => this.leavePlace());
    renderer.on('resize', () => this.fitScreen());
  }

  /** Pixels to the foot. */
  get scale(): number {
    return this.viewport.scale.x;
  }

  get aim(): Aim {
    const { viewport, centre, scale } = this;
    return { x: viewport.left + centre.x / scale, z: viewport.top + centre.y / scale, scale };
  }

  get view(): Rect {
    const { left, top, right, bottom } = this.viewport;
    return [left, top, right, bottom];
  }

  /** Opens on `focus`, unless this is the same land as before, as after a reconnection. */
  enterWorld(size: readonly number[], focus: Rect): void {
    if (size[0] === this.size[0] && size[1] === this.size[1]) return;
    this.size = size;
    this.fitScreen();
    this.show(focus);
  }

  show([x0, z0, x1, z1]: Rect): void {
    this.flight = undefined;
    this.lookAt((x0 + x1) / 2, (z0 + z1) / 2, this.scaleToFit(x1 - x0, z1 - z0));
  }

  scaleToFit(width: number, depth: number): number {
    return 2 * Math.min(this.centre.x / width, this.centre.y / depth);
  }

  lookAt(x: number, z: number, scale: number): void {
    this.viewport.setZoom(scale);
    this.aimAt(x, z);
  }

  flyTo(x: number, z: number, scale = this.scale): void {
    const from = this.aim;
    const screens = (Math.hypot(x - from.x, z - from.z) * Math.min(scale, from.scale)) / this.viewport.screenWidth;
    const flies = this.glides && screens <= LONGEST_FLIGHT;
    this.flight = flies ? { from, to: { x, z, scale }, start: performance.now() } : undefined;
    if (!flies) this.lookAt(x, z, scale);
  }

  /** Keeps a moving point in the middle, or flies on toward it. */
  track(x: number, z: number): void {
    if (this.flight) Object.assign(this.flight.to, { x, z });
    else this.aimAt(x, z);
  }

  advance(now: number): void {
    if (this.flight) {
      const { from, to, start } = this.flight;
      const time = Math.min(1, (now - start) / FLIGHT_MS);
      const eased = time * time * (3 - 2 * time);
      const scale = from.scale * (to.scale / from.scale) ** eased;
      // Moving in step with the width of the view keeps the goal on screen through a deep zoom.
      const zooms = Math.abs(Math.log(to.scale / from.scale)) > 0.1;
      const share = zooms ? (1 / scale - 1 / from.scale) / (1 / to.scale - 1 / from.scale) : eased;
      this.lookAt(from.x + (to.x - from.x) * share, from.z + (to.z - from.z) * share, scale);
      if (time === 1) this.flight = undefined;
    }
    this.stayOverWorld();
  }

  showWorld(): void {
    this.leavePlace();
    this.flyTo(this.size[0] / 2, this.size[1] / 2, this.furthestScale);
  }

  /** Slides by screen pixels, and zooms by a factor about the middle. */
  nudge(right: number, down: number, zoom: number): void {
    if (right !== 0 || down !== 0) this.leavePlace();
    const { x, z } = this.aim;
    this.lookAt(x + right / this.scale, z + down / this.scale, this.scale * zoom);
  }

  private leavePlace(): void {
    this.flight = undefined;
    this.onPan?.();
  }

  /** Keeps the middle of the screen over the world, so that the user cannot lose it. */
  private stayOverWorld(): void {
    const { x, z } = this.aim;
    const [width, depth] = this.size;
    if (x >= 0 && x <= width && z >= 0 && z <= depth) return;
    this.aimAt(Math.max(0, Math.min(x, width)), Math.max(0, Math.min(z, depth)));
  }

  private aimAt(x: number, z: number): void {
    this.viewport.moveCorner(x - this.centre.x / this.scale, z - this.centre.y / this.scale);
  }

  private get furthestScale(): number {
    return WORLD_SHARE * this.scaleToFit(this.size[0], this.size[1]);
  }

  private fitScreen(): void {
    const { x, z } = this.aim;
    const { width, height } = this.renderer.screen;
    const [across, down] = MAP_CENTRES[layoutOf(width, height)];
    this.centre = { x: across * width, y: down * height };
    this.viewport.resize(width, height, this.size[0], this.size[1]);
    this.viewport.clampZoom({ minScale: this.furthestScale, maxScale: CLOSEST_PIXELS_PER_FOOT });
    this.aimAt(x, z);
  }
}
