import { ORDERS } from '../bands/order-list.ts';
import type { Action, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Outcome } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';
import { eat } from './actions/eat.ts';
import { graze } from './actions/graze.ts';
import { stand } from './actions/intend.ts';
import { returnToOwner } from './actions/keep-up.ts';
import { makeWay, mustMakeWay } from './actions/make-way.ts';
import { isLeftBehind, isTalkedTo } from './conditions/company.ts';
import { seesCarcass } from './conditions/hunger.ts';
import { hasActivity, hasOrder, isCamping } from './conditions/orders.ts';
import type { BrainLine } from './define-brain.ts';

/** Lines that several brains have. */

export const GRAZE: BrainLine = { rule: 'graze', says: 'Nothing better: graze', do: graze };
export const IDLE: BrainLine = { rule: 'idle', says: 'Nothing to do', do: stand };
export const CAMP: BrainLine = { rule: 'camp', says: 'In camp', when: isCamping, do: stand };
export const MAKE_WAY: BrainLine = { rule: 'make-way', says: 'In the way', when: mustMakeWay, do: makeWay };
export const ORDER: BrainLine = { rule: 'order', says: 'Has an order', when: hasOrder, do: obey };
export const ACTIVITY: BrainLine = { rule: 'activity', says: 'Has work to do', when: hasActivity, do: obey };
export const TALKED_TO: BrainLine = { rule: 'talked-to', says: 'Being talked to', when: isTalkedTo, do: stand };
export const HEEL: BrainLine = { rule: 'heel', says: 'Left behind', when: isLeftBehind, do: returnToOwner };
export const CARCASS: BrainLine = { rule: 'carcass', says: 'Sees a carcass', when: seesCarcass, do: eat };

export function obey(world: World, me: Creature, rule: Rule): Action {
  const entry = world.creatures.orders[me];
  if (world.orders.outcome[entry] !== Outcome.None) return stand(world, me, rule);
  return ORDERS[world.orders.task[entry]].act(world, me, entry);
}
