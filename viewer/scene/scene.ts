import type { EventMessage, NameTables, Overview } from '../../proto/messages.ts';
import type { ShelterSite } from '../../proto/terrain.ts';
import type { LinkedFrame } from '../net/frames.ts';
import type { Band } from '../play/band.ts';
import type { Camera } from './camera.ts';
import { drawAtlas } from './creatures/atlas.ts';
import { Crowd } from './creatures/crowd.ts';
import { drawDensity } from './creatures/density.ts';
import { type Ear, Effects } from './creatures/effects.ts';
import { Finder } from './creatures/finder.ts';
import { Layers } from './creatures/layers.ts';
import { Playback } from './creatures/playback.ts';
import { tintOf } from './creatures/stamps.ts';
import { BAND_COLOR, LEAD_COLOR } from './palette.ts';
import type { Land } from './terrain/land.ts';

export const SHELTERS_FROM_SCALE = 1 / 11;
const TENT_FEET = 19;

/** The WebGL picture of one world. All but the land is in screen pixels, which keeps the GPU's floats exact. */
export class Scene {
  readonly playback = new Playback();
  readonly find: Finder;
  /** Set while the server sends density instead of creatures. */
  overview: Overview | undefined;
  hasPicture = false;
  shelters: ShelterSite[] = [];
  private cast: ReturnType<Scene['makeCast']>;
  private landView = '';
  private landChanges = 0;

  constructor(
    readonly land: Land,
    private readonly names: NameTables,
    private readonly band: Band,
    private readonly camera: Camera,
    private readonly hear: Ear,
  ) {
    this.find = new Finder(this.playback, names, camera);
    this.cast = this.makeCast();
    camera.viewport.addChild(land.container);
  }

  /** False also while the camera has moved and the land has yet to be told. */
  get isLandComplete(): boolean {
    return this.land.complete && this.landChanges === this.land.changes && this.landView === this.camera.view.join();
  }

  take(news: LinkedFrame | Overview | EventMessage, isStep = false): void {
    if (news.type === 'event') this.cast.effects.take(news);
    else if (news.type === 'overview') {
      this.overview = news;
      this.playback.clear();
    } else {
      this.overview = undefined;
      this.playback.add(news, performance.now(), isStep);
    }
  }

  /** After the table of species has changed. */
  recast(): void {
    this.destroy();
    this.cast = this.makeCast();
  }

  draw(): void {
    const { camera, playback } = this;
    const { atlas, layers, crowd, effects } = this.cast;
    const { view, scale, viewport } = camera;
    if (view.join() !== this.landView) {
      this.landView = view.join();
      this.land.show(view, 1 / scale);
    }
    this.landChanges = this.land.changes;
    for (const { x, z } of scale < SHELTERS_FROM_SCALE ? [] : this.shelters)
      layers.below.stamp(atlas.tent, viewport.x + x * scale, viewport.y + z * scale, Math.max(TENT_FEET * scale, 12));
    effects.draw(playback, camera);
    crowd.draw(playback, camera);
    if (this.overview) drawDensity(this.overview, atlas, layers.bodies, camera);
    if (this.overview && this.band.place) {
      const { x, y } = viewport.toScreen(this.band.place.x, this.band.place.z);
      layers.above.stamp(atlas.ring, x, y, 28, tintOf(BAND_COLOR));
      layers.above.stamp(atlas.pointer, x, y - 22, 18, tintOf(LEAD_COLOR));
    }
    layers.show();
    this.hasPicture ||= this.landChanges > 0 && (playback.frame ?? this.overview) !== undefined;
  }

  /** The land is left, for the next scene may stand on the same. */
  destroy(): void {
    this.cast.layers.container.destroy({ children: true });
    this.cast.atlas.whole.source.unload();
  }

  private makeCast() {
    const atlas = drawAtlas(this.names.species);
    const layers = new Layers(atlas.whole);
    const crowd = new Crowd(atlas, layers, this.names, this.band);
    this.camera.viewport.parent?.addChild(layers.container);
    return { atlas, layers, crowd, effects: new Effects(atlas, layers, crowd.bodies, this.hear) };
  }
}
