import type { OrderSummary, Welcome } from '../../proto/messages.ts';
import type { World } from '../../workers/sim/index.ts';
import { FOOT, ORDERS } from '../../workers/sim/index.ts';

const NEEDS = {
  closest: 'creature-or-closest',
  none: 'creature-or-closest',
  refuse: 'creature',
  lead: 'member',
} as const;

function summariseOrders({ settings }: World): OrderSummary[] {
  return ORDERS.flatMap(({ name, says, key, traits, needsPoint, subject, atOnce, price }) => {
    const verb = traits.isActivity ? { do: 'act', activity: name } : { do: name };
    const needs = needsPoint ? 'point' : subject && NEEDS[subject.otherwise];
    const details = { price: price && settings[price], wants: subject?.says, fights: traits.needsSight || undefined };
    return says ? { ...verb, says, key, needs, atOnce: atOnce !== undefined, ...details } : [];
  });
}

/** The parts of a welcome that follow from the settings. */
export function summariseSettings(world: World): Pick<Welcome, 'ranges' | 'pvp' | 'orders'> {
  const { partyRange, sightRange } = world.settings;
  return {
    ranges: { party: partyRange / FOOT, sight: sightRange / FOOT },
    pvp: world.bandRules.pvp,
    orders: summariseOrders(world),
  };
}
