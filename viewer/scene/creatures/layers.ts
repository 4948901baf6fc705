import { Container, type Texture } from 'pixi.js';
import { SpriteBatch } from './sprite-batch.ts';

/** What lies on the ground, what walks on it, what flies over it, and the signs over all. */
export class Layers {
  readonly container = new Container({ eventMode: 'none' });
  readonly below: SpriteBatch;
  readonly bodies: SpriteBatch;
  readonly fliers: SpriteBatch;
  readonly above: SpriteBatch;
  private readonly all: SpriteBatch[];

  constructor(atlas: Texture) {
    this.all = Array.from({ length: 4 }, () => new SpriteBatch(atlas));
    [this.below, this.bodies, this.fliers, this.above] = this.all;
    this.container.addChild(...this.all.map(({ mesh }) => mesh));
  }

  show(): void {
    for (const layer of this.all) layer.show();
  }
}
