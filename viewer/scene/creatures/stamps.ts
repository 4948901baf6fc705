import { type IParticle, ParticleContainer, type Texture } from 'pixi.js';

/** Particles' colours are packed alpha, blue, green, red. */
export function particleColor(rgb: number, opacity = 1): number {
  return (Math.round(255 * opacity) << 24) | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16);
}

export const UNTINTED = particleColor(0xffffff);

/** A layer of pictures from one atlas, laid out afresh each frame in screen pixels, from particles that it reuses. */
export class Stamps {
  readonly container: ParticleContainer;
  private readonly pool: IParticle[] = [];
  private used = 0;

  constructor(atlas: Texture) {
    this.container = new ParticleContainer({
      texture: atlas,
      dynamicProperties: { vertex: true, position: true, rotation: true, uvs: true, color: true },
    });
  }

  /** Places a picture by its centre. The caller may go on to turn, stretch or tint the particle. */
  stamp(texture: Texture, x: number, y: number, pixels: number): IParticle {
    if (this.used === this.pool.length) {
      this.pool.push({ texture, x, y, scaleX: 0.5, scaleY: 0.5, anchorX: 0.5, anchorY: 0.5, rotation: 0.5, color: 0 });
    }
    const particle = this.pool[this.used];
    (this.container.particleChildren as IParticle[])[this.used++] = particle;
    particle.texture = texture;
    particle.x = x;
    particle.y = y;
    particle.scaleX = pixels / texture.orig.width;
    particle.scaleY = particle.scaleX;
    particle.rotation = 0;
    particle.color = UNTINTED;
    return particle;
  }

  /** Shows what has been stamped since the last call. */
  show(): void {
    this.container.particleChildren.length = this.used;
    this.used = 0;
  }
}
