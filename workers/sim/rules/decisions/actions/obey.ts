import { NOBODY } from '../../../engine/tables/table.ts';
import { distanceTo } from '../../perception/distances.ts';
import { dropRoute } from '../../routing/route.ts';
import { travel } from '../../routing/travel.ts';
import { Action, Gait, Rule } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import { Outcome, Task } from '../../state/order-codes.ts';
import type { World } from '../../state/world.ts';
import { lagsBehind } from '../conditions/company.ts';
import { mustFleeOn } from '../conditions/thresholds.ts';
import { assault, keepDistance } from './assault.ts';
import { conclude, concludeWithoutWay } from './conclude.ts';
import { flee } from './flee.ts';
import { hasArrived } from './go.ts';
import { halt, intend, stand, stealthy } from './intend.ts';
import { keepUpWith } from './keep-up.ts';

/** Goes to the point of its order, then holds where it came to rest, which in a crowd is short of the point. */
function goToPoint(world: World, me: Creature, entry: number): Action {
  const { creatures, orders } = world;
  const hasBeenThere = orders.arrived[entry] === 1;
  const x = hasBeenThere ? creatures.goalX[me] : orders.x[entry];
  const z = hasBeenThere ? creatures.goalZ[me] : orders.z[entry];
  const isHolding = hasBeenThere && creatures.action[me] !== Action.Goto;
  if (isHolding && distanceTo(world, me, x, z) <= world.settings.holdRange) return stand(world, me, Rule.Order);
  if (hasArrived(world, me, x, z)) {
    dropRoute(world, me);
    orders.arrived[entry] = 1;
    creatures.goalX[me] = creatures.x[me];
    creatures.goalZ[me] = creatures.z[me];
    return stand(world, me, Rule.Order);
  }
  if (!travel(world, me, x, z, stealthy(world, me, Gait.Run))) return concludeWithoutWay(world, me);
  return intend(world, me, Rule.Order, Action.Goto, NOBODY);
}

/** It is following whether it walks or waits, so that a leader who stops and starts does not make it flip. */
function follow(world: World, me: Creature, other: Creature): Action {
  if (other === NOBODY) return conclude(world, me, Outcome.TargetGone);
  const { action, gait, grazeUntil } = world.creatures;
  const isOnItsWay = action[me] === Action.Follow && (gait[me] !== Gait.Stand || world.tick < grazeUntil[me]);
  if (!lagsBehind(world, me, other, isOnItsWay)) return halt(world, me, Rule.Order, Action.Follow);
  if (!keepUpWith(world, me, other)) return concludeWithoutWay(world, me);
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
