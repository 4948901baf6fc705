import { distanceTo } from '../../space/measures.ts';
import type { Creature } from '../../world/creatures.ts';
import { NOBODY } from '../../world/table.ts';
import { Action, Gait, Outcome, RouteStatus, Rule, Task } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { lagsBehind } from '../conditions/company.ts';
import { dropRoute } from '../route.ts';
import { hasArrived } from './go.ts';
import { intend, keepStill, stand, stealthy } from './intend.ts';
import { keepUpWith } from './keep-up.ts';
import { travel } from './travel.ts';

/** Ends its task. The serial step reports it, and the task is taken off at the start of the next tick. */
export function conclude(world: World, me: Creature, outcome: Outcome): Action {
  world.orders.outcome[world.creatures.orders[me]] = outcome;
  return stand(world, me, Rule.Order);
}

export function concludeWithoutWay(world: World, me: Creature): Action {
  const status = world.routes.status[world.creatures.route[me]];
  return conclude(
    world,
    me,
    status === RouteStatus.Blocked
      ? Outcome.Blocked
      : status === RouteStatus.TooFar
        ? Outcome.TooFar
        : Outcome.Unreachable,
  );
}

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

export function obey(world: World, me: Creature): Action {
  const entry = world.creatures.orders[me];
  return world.orders.task[entry] === Task.Follow
    ? follow(world, me, world.orders.subject[entry])
    : goToPoint(world, me, entry);
}
