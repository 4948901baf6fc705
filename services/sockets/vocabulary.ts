import type { OrderSummary, Welcome } from '../../proto/messages.ts';
import { ACTIONS, COVERS, ORDERS } from '../../workers/sim/index.ts';

const NEEDS = {
  closest: 'creature-or-closest',
  none: 'creature-or-closest',
  refuse: 'creature',
  lead: 'member',
} as const;

function summariseOrders(): OrderSummary[] {
  return ORDERS.flatMap(({ name, says, key, traits, needsPoint, subject, atOnce }) => {
    const verb = traits.isActivity ? { do: 'act', activity: name } : { do: name };
    const needs = needsPoint ? 'point' : subject && NEEDS[subject.otherwise];
    return says ? { ...verb, says, key, needs, atOnce: atOnce !== undefined } : [];
  });
}

/** The rules' own words and colours, so that a client needs no copy of them. */
export const VOCABULARY: Pick<Welcome, 'actions' | 'actionWords' | 'orders' | 'covers'> = {
  actions: Object.keys(ACTIONS),
  actionWords: Object.values(ACTIONS),
  orders: summariseOrders(),
  covers: COVERS.map(({ name, color, conceals }) => ({ name, color, conceals })),
};
