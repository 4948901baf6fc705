import { nameOfBand } from '../sim/world/bands.ts';
import type { World } from '../sim/world/world.ts';
import { stateOfBand } from '../standing-orders.ts';
import { type Fog, idsSeenBy } from './fog.ts';
import { partyOf } from './greeting.ts';

/** How a band stands. Under fog, a target is named only while it is in sight. */
export function reportBand(world: World, { band, fog }: { band: number; fog: Fog }) {
  const { creatures, ...state } = stateOfBand(world, band);
  let seen: Set<number> | undefined;
  const isKnown = (id: number | null | undefined) => {
    if (fog === null || typeof id !== 'number') return true;
    seen ??= idsSeenBy(world, fog);
    return seen.has(id);
  };
  return {
    band: nameOfBand(world, band),
    ...state,
    party: partyOf(world, band),
    creatures: creatures.map((creature) => ({
      ...creature,
      designated: isKnown(creature.designated) ? creature.designated : null,
      orders: creature.orders.map((order) => (isKnown(order.target) ? order : { ...order, target: undefined })),
    })),
  };
}
