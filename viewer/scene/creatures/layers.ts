import { Container, type Texture } from 'pixi.js';
import { Stamps } from './stamps.ts';

/** What lies on the ground, what walks on it, what flies over it, and the signs over all. */
export class Layers {
  readonly container = new Container({ eventMode: 'none' });
  readonly below: Stamps;
  readonly bodies: Stamps;
  readonly fliers: Stamps;
  readonly above: Stamps;
  private readonly all: Stamps[];

  constructor(atlas: Texture) {
    this.all = Array.from({ length: 4 }, () => new Stamps(atlas));
    [this.below, this.bodies, this.fliers, this.above] = this.all;
    this.container.addChild(...this.all.map(({ mesh }) => mesh));
  }

  show(): void {
    for (const layer of this.all) layer.show();
  }
}
