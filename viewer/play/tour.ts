import type { Clash } from '../../proto/answers.ts';
import { read } from '../net/api.ts';
import type { Inspection } from './inspection.ts';
import { capitalised, nounFor, withArticle } from './words.ts';
import type { WorldState } from './world-state.ts';

const EVERY_MS = 5000;
/** The camera takes in the attacker, its quarry, and this much more. */
const MARGIN_FEET = 110;
/** A tour stays this long after the action has ended, and no longer than the other on one scene. */
const LINGER_MS = 6000;
const LONGEST_STAY_MS = 60_000;
const REMEMBERED = 12;
/** A clash this near to one that was shown is the same one, moved on. */
const SAME_SCENE_FEET = 400;

/** Finds hunts and fights: the next on request, or one after another by itself. */
export class Tour {
  clashes: Clash[] = [];
  isOn = false;
  private shown: Clash[] = [];
  private shownAt = 0;
  private activeAt = 0;

  constructor(
    private readonly state: WorldState,
    private readonly inspection: Inspection,
  ) {
    state.polls.add(
      EVERY_MS,
      () => state.tick,
      () => this.fetchClashes(),
    );
  }

  toggle(): void {
    this.isOn = !this.isOn;
    if (this.isOn) void this.showNext();
  }

  async showNext(): Promise<void> {
    const { camera, notices, welcome } = this.state;
    this.shownAt = this.activeAt = performance.now();
    try {
      await this.fetchClashes();
    } catch (error) {
      return notices.warn(`Could not look for a hunt. ${(error as Error).message}`);
    }
    const lastShown = (clash: Clash) =>
      this.shown.findLastIndex(
        ({ creature, x, z }) => creature === clash.creature || Math.hypot(x - clash.x, z - clash.z) < SAME_SCENE_FEET,
      );
    const next = this.clashes.toSorted((a, b) => lastShown(a) - lastShown(b)).at(0);
    if (!next)
      return notices.say(`Nobody is hunting or fighting ${welcome.fog ? "in your band's sight" : 'just now'}.`);
    this.shown = [...this.shown, next].slice(-REMEMBERED);
    // A sheet that was closed during a tour stays closed.
    const open = !this.isOn || this.inspection.isOpen || !this.inspection.isFollowing;
    this.inspection.pick(next.creature, { follow: true, open });
    const span = 2 * next.distance + MARGIN_FEET;
    camera.flyTo(next.x, next.z, camera.scaleToFit(span, span));
    // The inspector says the same, and why.
    if (open && !welcome.fog) return notices.clear();
    const [attacker, quarry] = [next.species, next.quarrySpecies].map((name) =>
      withArticle(nounFor({ species: name, role: 'wild', alive: true })),
    );
    notices.say(`${capitalised(attacker)} is ${next.kind === 'hunt' ? 'hunting' : 'attacking'} ${quarry}.`);
  }

  advance(now: number): void {
    if (!this.isOn || this.state.pace.paused) return;
    if (/hunt|track|attack|flee/.test(this.inspection.report?.action ?? '')) this.activeAt = now;
    if (now - this.activeAt > LINGER_MS || now - this.shownAt > LONGEST_STAY_MS) void this.showNext();
  }

  private async fetchClashes(): Promise<void> {
    const { x, z } = this.state.camera.aim;
    this.clashes = await read(this.state.access, `clashes?near=${Math.round(x)},${Math.round(z)}`);
  }
}
