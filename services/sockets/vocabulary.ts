import type { OrderSummary, Welcome } from '../../proto/messages.ts';
import { ACTIONS, COVERS, ORDERS, type World } from '../../workers/sim/index.ts';

const NEEDS = {
  closest: 'creature-or-closest',
  none: 'creature-or-closest',
  refuse: 'creature',
  lead: 'member',
} as const;

const ATTACKS = ['attack', 'stealth-attack'];

const QUICK_ORDERS = {
  carcass: ['butcher'],
  wild: [...ATTACKS, 'subdue'],
  guard: ATTACKS,
  hostile: ATTACKS,
  thief: ATTACKS,
  tracker: ATTACKS,
  neutral: ['talk', 'hire', 'recruit'],
  warrior: ['hire', 'recruit'],
  subdued: ['capture'],
  captured: ['feed', 'stake'],
};

function summariseOrders({ settings }: World): OrderSummary[] {
  return ORDERS.flatMap(({ name, says, key, traits, needsPoint, subject, atOnce, price }) => {
    const verb = traits.isActivity ? { do: 'act', activity: name } : { do: name };
    const needs = needsPoint ? 'point' : subject && NEEDS[subject.otherwise];
    const details = { price: price && settings[price], wants: subject?.says, fights: traits.needsSight || undefined };
    return says ? { ...verb, says, key, needs, atOnce: atOnce !== undefined, ...details } : [];
  });
}

/** The rules' own words and colours, so that a client needs no copy of them. */
export function vocabularyOf(
  world: World,
): Pick<Welcome, 'actions' | 'actionWords' | 'orders' | 'quickOrders' | 'covers'> {
  return {
    actions: Object.keys(ACTIONS),
    actionWords: Object.values(ACTIONS),
    orders: summariseOrders(world),
    quickOrders: QUICK_ORDERS,
    covers: COVERS.map(({ name, color, conceals }) => ({ name, color, conceals })),
  };
}
