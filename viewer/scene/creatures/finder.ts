import type { NameTables } from '../../../proto/messages.ts';
import type { LinkedFrame } from '../../net/frames.ts';
import type { Camera } from '../camera.ts';
import { drawnRadius } from './looks.ts';
import type { Playback } from './playback.ts';

/** A creature where it is drawn: between two snapshots, as a rule. */
export interface Drawn {
  id: number;
  species: string;
  role: string;
  band: string | null;
  action: string;
  alive: boolean;
  /** In feet. */
  x: number;
  z: number;
  /** In pixels. */
  radius: number;
}

/** Finds the creatures of the frame on screen, by id or by place. */
export class Finder {
  private placed: LinkedFrame | undefined;
  private readonly places = new Map<number, number>();

  constructor(
    private readonly playback: Playback,
    private readonly names: NameTables,
    private readonly camera: Camera,
  ) {}

  byId(id: number | null | undefined): Drawn | undefined {
    const { frame } = this.playback;
    if (!frame || typeof id !== 'number') return undefined;
    if (frame !== this.placed) this.places.clear();
    this.placed = frame;
    const place = this.places.get(id) ?? frame.id.indexOf(id);
    this.places.set(id, place);
    return place < 0 ? undefined : this.at(frame, place);
  }

  inside([x0, z0, x1, z1]: readonly number[]): Drawn[] {
    const { frame, blend } = this.playback;
    const found: Drawn[] = [];
    for (let place = 0; frame && place < frame.count; place++) {
      const x = frame.fromX[place] + (frame.x[place] - frame.fromX[place]) * blend;
      const z = frame.fromZ[place] + (frame.z[place] - frame.fromZ[place]) * blend;
      if (x >= x0 && x <= x1 && z >= z0 && z <= z1) found.push(this.at(frame, place));
    }
    return found;
  }

  /** All who are drawn at a point, give or take `slack` pixels, the nearest first. The living come before carcasses. */
  under(x: number, z: number, slack: number): Drawn[] {
    const { scale } = this.camera;
    const reach =
      (slack + 1.5 * Math.max(...this.names.species.map(({ radius }) => drawnRadius(radius, scale)))) / scale;
    const pixelsTo = (one: Drawn) => Math.hypot(one.x - x, one.z - z) * scale;
    return this.inside([x - reach, z - reach, x + reach, z + reach])
      .filter((one) => pixelsTo(one) <= slack + 1.5 * one.radius)
      .sort((a, b) => pixelsTo(a) - pixelsTo(b) + (Number(b.alive) - Number(a.alive)) * slack);
  }

  private at(frame: LinkedFrame, place: number): Drawn {
    const { blend } = this.playback;
    const { species, roles, bands, actions } = this.names;
    const { name, radius } = species[frame.species[place]];
    return {
      id: frame.id[place],
      species: name,
      role: roles[frame.role[place]],
      band: bands[frame.band[place]] ?? null,
      action: actions[frame.action[place]],
      alive: frame.alive[place] === 1,
      x: frame.fromX[place] + (frame.x[place] - frame.fromX[place]) * blend,
      z: frame.fromZ[place] + (frame.z[place] - frame.fromZ[place]) * blend,
      radius: drawnRadius(radius, this.camera.scale),
    };
  }
}
