import { Graphics } from 'pixi.js';
import type { Receipt } from '../../proto/messages.ts';
import type { Camera } from './camera.ts';
import { BAND_COLOR, REJECTED_COLOR } from './palette.ts';

const DARK = 0x1d1811;
const LANDING_MS = 250;
const REJECTED_MS = 2000;
const ENDINGS: readonly Receipt['status'][] = ['done', 'failed', 'replaced'];

/** The flag that stands where the band was sent, until everyone has arrived or given up. */
export class Destination {
  readonly flag = new Graphics({ visible: false });
  place: { x: number; z: number } | undefined;
  private plantedAt = 0;
  private goneAt = Infinity;
  private orderId: string | undefined;
  private onTheWay = new Set<number>();

  constructor() {
    this.flag
      .ellipse(0, 0, 9, 5)
      .stroke({ width: 4, color: DARK })
      .ellipse(0, 0, 9, 5)
      .stroke({ width: 2, color: 0xffffff });
    this.flag.rect(-1.25, -26, 2.5, 26).fill(DARK);
    this.flag.poly([1, -26, 18, -20, 1, -13]).fill(0xffffff).stroke({ width: 1.5, color: DARK });
    // The canvas is not multisampled, so the flag gets its smooth edges from a texture.
    this.flag.cacheAsTexture({ resolution: 2, antialias: true });
  }

  plant(x: number, z: number): void {
    this.place = { x, z };
    this.plantedAt = performance.now();
    this.goneAt = Infinity;
    this.orderId = undefined;
    this.flag.tint = BAND_COLOR;
  }

  reject(): void {
    this.flag.tint = REJECTED_COLOR;
    this.goneAt = performance.now() + REJECTED_MS;
  }

  /** Takes every receipt, in the order of arrival. */
  follow({ id, status, creature, creatures }: Receipt): void {
    if (status === 'accepted') {
      this.orderId = id;
      this.onTheWay = new Set(creatures);
    } else if (id === this.orderId && creature !== undefined && ENDINGS.includes(status)) {
      this.onTheWay.delete(creature);
      if (this.onTheWay.size === 0) this.place = undefined;
    }
  }

  draw({ viewport, scale }: Camera, now: number): void {
    if (now > this.goneAt) this.place = undefined;
    this.flag.visible = this.place !== undefined;
    if (!this.place) return;
    this.flag.position.set(viewport.x + this.place.x * scale, viewport.y + this.place.z * scale);
    this.flag.scale.set(1 + Math.max(0, 1 - (now - this.plantedAt) / LANDING_MS) ** 2);
  }
}
