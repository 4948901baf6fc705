import { NOBODY } from '../../engine/tables/table.ts';
import { defineOrder } from '../bands/define-order.ts';
import { conclude } from '../decisions/actions/conclude.ts';
import { flee } from '../decisions/actions/flee.ts';
import { mustFleeOn } from '../decisions/conditions/thresholds.ts';
import { type Action, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Outcome } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';

export const runAway = defineOrder({
  name: 'run-away',
  says: 'Run away',
  key: 'r',
  traits: { outranksDanger: true },
  act: runFromDanger,
});

/** It is done once there has been nothing to run from for the length of a flight. */
function runFromDanger(world: World, me: Creature): Action {
  const { threat, target } = world.creatures;
  const danger = threat[me] === NOBODY ? target[me] : threat[me];
  if (danger === NOBODY && !mustFleeOn(world, me, Rule.Order)) return conclude(world, me, Outcome.Safe);
  if (danger !== NOBODY) world.creatures.fleeUntil[me] = world.tick + world.settings.minFlight;
  return flee(world, me, Rule.Order, danger);
}
