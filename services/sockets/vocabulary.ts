import type { Welcome } from '../../proto/messages.ts';
import { ACTIONS, COVERS } from '../../workers/sim/index.ts';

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

/** The rules' own words and colours, so that a client needs no copy of them. */
export function vocabularyOf(): Pick<Welcome, 'actions' | 'actionWords' | 'quickOrders' | 'covers'> {
  return {
    actions: Object.keys(ACTIONS),
    actionWords: Object.values(ACTIONS),
    quickOrders: QUICK_ORDERS,
    covers: COVERS.map(({ name, color, conceals }) => ({ name, color, conceals })),
  };
}
