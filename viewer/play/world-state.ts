import type { Pace, Welcome } from '../../proto/messages.ts';
import type { Access } from '../net/access.ts';
import { Polls } from '../net/polls.ts';
import type { Watch } from '../net/watch.ts';
import type { Camera } from '../scene/camera.ts';
import type { PlaySound } from '../scene/creatures/effects.ts';
import { Scene } from '../scene/scene.ts';
import type { TerrainLayer } from '../scene/terrain/terrain-layer.ts';
import { Band } from './band.ts';
import type { Notices } from './notices.ts';
import { capitalised, nounFor, withArticle } from './words.ts';

/** What the page keeps from one session to the next. */
export interface PageParts {
  access: Access;
  camera: Camera;
  notices: Notices;
  land: TerrainLayer;
  playSound: PlaySound;
  isTouch: boolean;
}

/** What the viewer knows of one world. A session's features share it. */
export class WorldState {
  readonly access: Access;
  readonly camera: Camera;
  readonly notices: Notices;
  /** Whether to speak of taps, and not of clicks and keys. */
  readonly isTouch: boolean;
  readonly polls = new Polls();
  readonly band: Band;
  readonly scene: Scene;
  pace: Pace;
  tick: number;
  watch: Watch | undefined;

  constructor(
    readonly welcome: Welcome,
    { access, camera, notices, land, playSound, isTouch }: PageParts,
  ) {
    this.isTouch = isTouch;
    this.access = access;
    this.camera = camera;
    this.notices = notices;
    this.pace = welcome;
    this.tick = welcome.tick;
    this.band = new Band(welcome);
    this.scene = new Scene(land, welcome, this.band, camera, playSound);
  }

  /** A band member's name, or words such as "a dire wolf" or "the dire wolf". */
  mention(id: number, article: 'a' | 'the' = 'a'): string | undefined {
    if (this.band.knows(id)) return this.band.nameOf(id);
    const one = this.scene.find.byId(id);
    return one && (article === 'a' ? withArticle(nounFor(one)) : `the ${nounFor(one)}`);
  }

  get canCommand(): boolean {
    return this.band.code !== undefined && !this.welcome.replay;
  }

  /** Whether orders about a place are worth offering. An admin sees creatures that are miles from the band. */
  isNearBand({ x, z }: { x: number; z: number }): boolean {
    const { place } = this.band;
    const { party, sight } = this.welcome.ranges;
    return this.canCommand && place !== undefined && Math.hypot(place.x - x, place.z - z) <= party + sight;
  }

  get canRunClock(): boolean {
    return this.welcome.role === 'admin' && !this.pace.lockstep;
  }

  nameOf(id: number): string {
    const one = this.scene.find.byId(id);
    return this.band.knows(id) || !one ? this.band.nameOf(id) : capitalised(nounFor(one));
  }
}
