import { distanceTo } from '../../space/measures.ts';
import type { Creature } from '../../world/creatures.ts';
import { NOBODY } from '../../world/table.ts';
import { Action, Gait, Outcome, Rule, Task } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { lagsBehind } from '../conditions/company.ts';
import { mustFleeOn } from '../conditions/thresholds.ts';
import { dropRoute } from '../route.ts';
import { assault, keepDistance } from './assault.ts';
import { conclude, concludeWithoutWay } from './conclude.ts';
import { flee } from './flee.ts';
import { hasArrived } from './go.ts';
import { intend, keepStill, stand, stealthy } from './intend.ts';
import { keepUpWith } from './keep-up.ts';
import { travel } from './travel.ts';

/** Goes to the point of its order, then holds there. */
function goToPoint(world: World, me: Creature, entry: number): Action {
  const { creatures, orders } = world;
  const isHolding = orders.arrived[entry] === 1 && creatures.action[me] !== Action.Goto;
  if (isHolding && distanceTo(world, me, orders.x[entry], orders.z[entry]) <= world.settings.holdRange)
    return stand(world, me, Rule.Order);
  if (hasArrived(world, me, orders.x[entry], orders.z[entry])) {
    dropRoute(world, me);
    orders.arrived[entry] = 1;
    orders.x[entry] = creatures.x[me];
    orders.z[entry] = creatures.z[me];
    return stand(world, me, Rule.Order);
  }
  if (!travel(world, me, orders.x[entry], orders.z[entry], stealthy(world, me, Gait.Run)))
    return concludeWithoutWay(world, me);
  return intend(world, me, Rule.Order, Action.Goto, NOBODY);
}

/** It is following whether it walks or waits, so that a leader who stops and starts does not make it flip. */
function follow(world: World, me: Creature, other: Creature): Action {
  if (other === NOBODY) return conclude(world, me, Outcome.TargetGone);
  const { action, gait } = world.creatures;
  if (!lagsBehind(world, me, other, action[me] === Action.Follow && gait[me] !== Gait.Stand)) keepStill(world, me);
  else if (!keepUpWith(world, me, other)) return concludeWithoutWay(world, me);
  return intend(world, me, Rule.Order, Action.Follow, NOBODY);
}

/** It is done once there has been nothing to run from for the length of a flight. */
function runAway(world: World, me: Creature): Action {
  const { threat, target } = world.creatures;
  const danger = threat[me] === NOBODY ? target[me] : threat[me];
  if (danger === NOBODY && !mustFleeOn(world, me, Rule.Order)) return conclude(world, me, Outcome.Safe);
  if (danger !== NOBODY) world.creatures.fleeUntil[me] = world.tick + world.settings.minFlight;
  return flee(world, me, Rule.Order, danger);
}

export function obey(world: World, me: Creature): Action {
  const entry = world.creatures.orders[me];
  if (world.orders.outcome[entry] !== Outcome.None) return stand(world, me, Rule.Order);
  switch (world.orders.task[entry]) {
    case Task.Goto:
      return goToPoint(world, me, entry);
    case Task.Follow:
      return follow(world, me, world.orders.subject[entry]);
    case Task.RunAway:
      return runAway(world, me);
    case Task.KeepDistance:
      return keepDistance(world, me);
    default:
      return assault(world, me, entry);
  }
}
