import type { Renderer } from 'pixi.js';
import { Viewport } from 'pixi-viewport';
import type { Rect } from '../../proto/messages.ts';

const CLOSEST_PIXELS_PER_FOOT = 32;
/** The share of the screen that the whole world fills at the furthest zoom. */
const WORLD_SHARE = 0.92;

/** Which part of the world is on screen. It takes drags, the wheel and pinches by itself. */
export class Camera {
  /** Its children are in feet. */
  readonly viewport: Viewport;
  private size: readonly number[] = [1, 1];

  constructor(private readonly renderer: Renderer) {
    this.viewport = new Viewport({ events: renderer.events, passiveWheel: false });
    this.viewport
      .drag({ mouseButtons: 'left-middle', wheel: false })
      .pinch()
      .wheel({ percent: 0.6, trackpadPinch: true });
    renderer.on('resize', () => this.fitScreen());
  }

  /** Pixels to the foot. */
  get scale(): number {
    return this.viewport.scale.x;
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
    const [x0, z0, x1, z1] = focus;
    const { screenWidth, screenHeight } = this.viewport;
    this.lookAt((x0 + x1) / 2, (z0 + z1) / 2, Math.min(screenWidth / (x1 - x0), screenHeight / (z1 - z0)));
  }

  lookAt(x: number, z: number, scale: number): void {
    this.viewport.setZoom(scale);
    this.viewport.moveCenter(x, z);
  }

  showWorld(): void {
    this.lookAt(this.size[0] / 2, this.size[1] / 2, this.furthestScale);
  }

  /** Slides by screen pixels, and zooms by a factor about the middle. */
  nudge(right: number, down: number, zoom: number): void {
    const { x, y } = this.viewport.center;
    this.lookAt(x + right / this.scale, y + down / this.scale, this.scale * zoom);
  }

  /** Keeps the middle of the screen over the world, so that nobody gets lost in the dark. */
  stayOverWorld(): void {
    const { x, y } = this.viewport.center;
    const [width, depth] = this.size;
    if (x >= 0 && x <= width && y >= 0 && y <= depth) return;
    this.viewport.moveCenter(Math.max(0, Math.min(x, width)), Math.max(0, Math.min(y, depth)));
  }

  private get furthestScale(): number {
    const { screenWidth, screenHeight } = this.viewport;
    return WORLD_SHARE * Math.min(screenWidth / this.size[0], screenHeight / this.size[1]);
  }

  private fitScreen(): void {
    const { x, y } = this.viewport.center;
    const { width, height } = this.renderer.screen;
    this.viewport.resize(width, height, this.size[0], this.size[1]);
    this.viewport.clampZoom({ minScale: this.furthestScale, maxScale: CLOSEST_PIXELS_PER_FOOT });
    this.viewport.moveCenter(x, y);
  }
}
