import { type Action, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import { Outcome, RouteStatus } from '../../state/tables/order-codes.ts';
import type { World } from '../../state/world.ts';
import { taskOf } from '../conditions/orders.ts';
import { stand } from './intend.ts';

/** Ends its task. The serial step reports it, and the task is taken off at the start of the next tick. */
export function conclude(world: World, me: Creature, outcome: Outcome): Action {
  world.orders.outcome[world.creatures.orders[me]] = outcome;
  return stand(world, me, taskOf(world, me).isActivity ? Rule.Activity : Rule.Order);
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
