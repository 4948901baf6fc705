import { Container } from 'pixi.js';
import type { Overview, Welcome } from '../../proto/messages.ts';
import type { Access } from '../net/access.ts';
import type { Band } from '../net/band.ts';
import type { LinkedFrame } from '../net/frames.ts';
import type { Camera } from './camera.ts';
import { type Atlas, drawAtlas } from './creatures/atlas.ts';
import { Crowd, type Visitor } from './creatures/crowd.ts';
import { Density } from './creatures/density.ts';
import { Playback } from './creatures/playback.ts';
import { Destination } from './destination.ts';
import { Land } from './terrain/land.ts';

/** The picture of one world. Each welcome makes a new one, since a restarted server may host another world. */
export class Scene {
  /** Everything over the land, in screen pixels, which keeps the GPU's 32-bit floats exact in any size of world. */
  readonly overlay = new Container({ eventMode: 'none' });
  readonly land: Land;
  readonly destination = new Destination();
  readonly playback = new Playback();
  /** Set while the server sends density instead of creatures. */
  overview: Overview | undefined;
  private readonly atlas: Atlas;
  private readonly crowd: Crowd;
  private readonly density: Density;
  private landView = '';

  constructor(
    access: Access,
    readonly welcome: Welcome,
    readonly band: Band,
    private readonly camera: Camera,
  ) {
    this.land = new Land(access, welcome.size);
    this.atlas = drawAtlas(welcome.species);
    this.crowd = new Crowd(this.atlas, welcome, band);
    this.density = new Density(this.atlas, band);
    this.overlay.addChild(this.crowd.container, this.density.stamps.container, this.destination.flag);
    camera.viewport.addChild(this.land.container);
  }

  /** False also while the camera has moved and the land has yet to be told. */
  get isLandComplete(): boolean {
    return this.land.complete && this.landView === this.camera.view.join();
  }

  take(picture: LinkedFrame | Overview): void {
    if (picture.type === 'overview') {
      this.overview = picture;
      this.playback.clear();
    } else {
      this.overview = undefined;
      this.playback.add(picture, performance.now());
      this.band.notice(picture);
    }
  }

  draw(now: number): void {
    const { camera } = this;
    const { view } = camera;
    if (view.join() !== this.landView) {
      this.landView = view.join();
      this.land.show(view, 1 / camera.scale);
    }
    this.playback.advance(now);
    this.drawCrowd();
    this.density.draw(this.overview, camera);
    this.destination.draw(camera, now);
  }

  drawCrowd(visit?: Visitor): void {
    this.crowd.draw(this.playback.frame, this.playback.blend, this.camera, visit);
  }

  destroy(): void {
    this.land.destroy();
    this.overlay.destroy({ children: true });
    this.atlas.whole.destroy(true);
  }
}
