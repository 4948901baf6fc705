import type { Odds } from '../../../proto/descriptions.ts';
import { fetchOdds } from '../../net/api.ts';
import type { Inspection } from '../inspection.ts';
import type { WorldState } from '../world-state.ts';
import { quickOrdersFor } from './quick-orders.ts';

const EVERY_MS = 500;

/** The odds of attacking the creature that is inspected, and the one under the pointer. */
export class OddsPoller {
  hovered: number | undefined;
  private readonly latest: (Odds | null)[] = [];

  constructor(state: WorldState, inspection: Inspection) {
    const attackers = () => state.band.addressees.map(({ creature }) => creature);
    const mayAttack = (id: number | undefined) => {
      const one = state.scene.find.byId(id);
      return one && state.isNearBand(one) && quickOrdersFor(state.welcome, one).some(({ fights }) => fights);
    };
    for (const [place, subject] of [() => inspection.id, () => this.hovered].entries()) {
      const about = () => {
        if (mayAttack(subject())) return `${subject()} ${attackers()} ${state.tick}`;
        this.latest[place] = null;
        return undefined;
      };
      state.polls.add(EVERY_MS, about, async () => {
        this.latest[place] = await fetchOdds(state.access, attackers(), subject());
      });
    }
  }

  of(id: number): Odds | undefined {
    return this.latest.find((odds) => odds?.target === id) ?? undefined;
  }
}
