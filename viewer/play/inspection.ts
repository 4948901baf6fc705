import type { DescribedCreature } from '../../proto/descriptions.ts';
import { fetchCreature } from '../net/api.ts';
import type { WorldState } from './world-state.ts';

const EVERY_MS = 250;

/** The creature that the user has picked, what the server says of it, and whether the camera follows it. */
export class Inspection {
  id: number | undefined;
  /** Null once it is gone or out of sight. */
  report: DescribedCreature | null | undefined;
  isFollowing = false;
  /** Whether its sheet is shown. One that is followed stays picked when that is closed. */
  isOpen = false;

  constructor(private readonly state: WorldState) {
    state.polls.add(
      EVERY_MS,
      () => this.id && `${this.id} ${state.tick} ${this.report === undefined}`,
      async () => {
        const asked = this.id as number;
        const report = await fetchCreature(state.access, asked);
        if (asked === this.id) this.report = report;
      },
    );
  }

  pick(id: number | undefined, { follow = false, open = true } = {}): void {
    this.isOpen = id !== undefined && open;
    if (id !== this.id) this.report = undefined;
    this.isFollowing = id !== undefined && (follow || (id === this.id && this.isFollowing));
    this.id = id;
  }

  close(): void {
    this.pick(this.isFollowing ? this.id : undefined, { open: false });
  }

  stopFollowing(): void {
    this.isFollowing = false;
    if (!this.isOpen) this.pick(undefined);
  }

  toggleFollowing(): void {
    if (this.id === undefined) this.state.notices.say('Pick a creature first, and then follow it.');
    else if (this.isFollowing) this.stopFollowing();
    else this.isFollowing = true;
    const place = this.place;
    if (this.isFollowing && place) this.state.camera.flyTo(place.x, place.z);
  }

  steerCamera(): void {
    const place = this.isFollowing ? this.place : undefined;
    if (place) this.state.camera.track(place.x, place.z);
  }

  /** The report also finds one that is out of view, or under an overview. */
  private get place(): { x: number; z: number } | undefined {
    return this.state.scene.find.byId(this.id) ?? this.report ?? undefined;
  }
}
