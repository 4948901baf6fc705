import type { SightField } from '../../proto/answers.ts';
import { fetchCreature, fetchGround, fetchSight } from '../net/api.ts';
import { outlawKindOf } from '../scene/creatures/looks.ts';
import { SHELTERS_FROM_SCALE } from '../scene/scene.ts';
import type { Inspection } from './inspection.ts';
import type { WorldState } from './world-state.ts';

const SIGHT_MS = 500;
const PLACES_MS = 2000;
/** From this many pixels to the foot, a field of sight is large enough to read. */
const FIELDS_FROM_SCALE = 0.25;

/** Polls for what the stream does not carry: who can see what ground, the shelters, and where an unwatched band is. */
export class SightPoller {
  bandSight: SightField[] = [];
  private watchers: SightField[] = [];
  private inspected: SightField[] = [];

  constructor(
    private readonly state: WorldState,
    private readonly inspection: Inspection,
  ) {
    const { polls, access, band, welcome } = state;
    const asOf = (ids: number[]) => (ids.length > 0 ? `${ids} ${state.tick}` : undefined);
    const members = () => band.members.map(({ creature }) => creature);
    polls.add(
      SIGHT_MS,
      () => (welcome.fog ? `${members()} ${state.tick}` : undefined),
      async () => {
        this.bandSight = await fetchSight(access, members());
      },
    );
    polls.add(
      SIGHT_MS,
      () => (this.anyoneSneaks ? `${this.enemies()} ${state.tick}` : undefined),
      async () => {
        this.watchers = await fetchSight(access, this.enemies(), true);
      },
    );
    const picked = () => (inspection.id && state.camera.scale >= FIELDS_FROM_SCALE ? [inspection.id] : []);
    polls.add(
      SIGHT_MS,
      () => asOf(picked()),
      async () => {
        this.inspected = await fetchSight(access, picked());
      },
    );
    polls.add(
      PLACES_MS,
      () => band.lead && (state.scene.find.byId(band.lead) ? undefined : asOf([band.lead])),
      async () => {
        band.place = (band.lead && (await fetchCreature(access, band.lead))) || band.place;
      },
    );
    polls.add(
      PLACES_MS,
      () => (state.camera.scale < SHELTERS_FROM_SCALE ? undefined : asOf(state.watch?.rect ?? [])),
      () => this.findShelters(),
    );
  }

  get cones(): SightField[] {
    return this.anyoneSneaks ? this.watchers : [];
  }

  /** The fog already shows what the band's own can see. */
  get inspectedSight(): SightField[] {
    const { band, welcome, camera } = this.state;
    if (camera.scale < FIELDS_FROM_SCALE) return [];
    return this.inspected.filter(
      ({ creature }) => creature === this.inspection.id && !(welcome.fog && band.has(creature)),
    );
  }

  private get anyoneSneaks(): boolean {
    return this.state.band.members.some(({ sneak }) => sneak !== 'off');
  }

  /** Those who would give a sneaker away and are nearly in range of one, the nearest first. */
  private enemies(): number[] {
    const { band, scene, welcome } = this.state;
    const sneakers = band.members.flatMap(
      ({ creature, sneak }) => (sneak !== 'off' && scene.find.byId(creature)) || [],
    );
    const reach = 1.5 * welcome.ranges.sight;
    const [xs, zs] = [sneakers.map(({ x }) => x), sneakers.map(({ z }) => z)];
    return scene.find
      .inside([Math.min(...xs) - reach, Math.min(...zs) - reach, Math.max(...xs) + reach, Math.max(...zs) + reach])
      .filter(({ alive, role }) => alive && (role === 'wild' || outlawKindOf(role, true)))
      .map(({ id, x, z }) => ({ id, distance: Math.min(...sneakers.map((one) => Math.hypot(one.x - x, one.z - z))) }))
      .filter(({ distance }) => distance <= reach)
      .sort((a, b) => a.distance - b.distance)
      .map(({ id }) => id);
  }

  /** Under fog a shelter appears when the band first sees it, and is then remembered. */
  private async findShelters(): Promise<void> {
    const { access, scene, watch, welcome } = this.state;
    if (!watch) return;
    const { shelters } = await fetchGround(access, watch.rect, 1);
    const known = welcome.fog ? [...scene.shelters, ...shelters] : shelters;
    scene.shelters = [...new Map(known.map((site) => [`${site.x} ${site.z}`, site])).values()];
  }
}
