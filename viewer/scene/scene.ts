import type { EventMessage, NameTables, Overview } from '../../proto/messages.ts';
import type { ShelterSite } from '../../proto/terrain.ts';
import type { LinkedFrame } from '../net/frames.ts';
import type { Band } from '../play/band.ts';
import type { Camera } from './camera.ts';
import { drawAtlas } from './creatures/atlas.ts';
import { CreatureRenderer } from './creatures/creature-renderer.ts';
import { drawDensity } from './creatures/density.ts';
import { Effects, type PlaySound } from './creatures/effects.ts';
import { Finder } from './creatures/finder.ts';
import { Layers } from './creatures/layers.ts';
import { Playback } from './creatures/playback.ts';
import { tintOf } from './creatures/sprite-batch.ts';
import { BAND_COLOR, LEAD_COLOR } from './palette.ts';
import type { TerrainLayer } from './terrain/terrain-layer.ts';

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
  private sprites: ReturnType<Scene['makeSprites']>;
  private landView = '';
  private landChanges = 0;

  constructor(
    readonly land: TerrainLayer,
    private readonly names: NameTables,
    private readonly band: Band,
    private readonly camera: Camera,
    private readonly playSound: PlaySound,
  ) {
    this.find = new Finder(this.playback, names, camera);
    this.sprites = this.makeSprites();
    camera.viewport.addChild(land.container);
  }

  /** False also while the camera has moved and the land has yet to be told. */
  get isLandComplete(): boolean {
    return this.land.complete && this.landChanges === this.land.changes && this.landView === this.camera.view.join();
  }

  take(message: LinkedFrame | Overview | EventMessage, isStep = false): void {
    if (message.type === 'event') this.sprites.effects.take(message);
    else if (message.type === 'overview') {
      this.overview = message;
      this.playback.clear();
    } else {
      this.overview = undefined;
      this.playback.add(message, performance.now(), isStep);
    }
  }

  /** After the table of species has changed. */
  rebuildSprites(): void {
    this.destroy();
    this.sprites = this.makeSprites();
  }

  draw(): void {
    const { camera, playback } = this;
    const { atlas, layers, creatures, effects } = this.sprites;
    const { view, scale, viewport } = camera;
    if (view.join() !== this.landView) {
      this.landView = view.join();
      this.land.show(view, 1 / scale);
    }
    this.landChanges = this.land.changes;
    for (const { x, z } of scale < SHELTERS_FROM_SCALE ? [] : this.shelters)
      layers.below.add(atlas.tent, viewport.x + x * scale, viewport.y + z * scale, Math.max(TENT_FEET * scale, 12));
    effects.draw(playback, camera);
    creatures.draw(playback, camera);
    if (this.overview) drawDensity(this.overview, atlas, layers.bodies, camera);
    if (this.overview && this.band.place) {
      const { x, y } = viewport.toScreen(this.band.place.x, this.band.place.z);
      layers.above.add(atlas.ring, x, y, 28, tintOf(BAND_COLOR));
      layers.above.add(atlas.pointer, x, y - 22, 18, tintOf(LEAD_COLOR));
    }
    layers.show();
    this.hasPicture ||= this.landChanges > 0 && (playback.frame ?? this.overview) !== undefined;
  }

  /** Keeps the terrain, which the next scene may reuse. */
  destroy(): void {
    this.sprites.layers.container.destroy({ children: true });
    this.sprites.atlas.whole.source.unload();
  }

  private makeSprites() {
    const atlas = drawAtlas(this.names.species);
    const layers = new Layers(atlas.whole);
    const creatures = new CreatureRenderer(atlas, layers, this.names, this.band);
    this.camera.viewport.parent?.addChild(layers.container);
    return { atlas, layers, creatures, effects: new Effects(atlas, layers, creatures.figures, this.playSound) };
  }
}
