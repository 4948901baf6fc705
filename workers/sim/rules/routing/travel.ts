import { lengthOf } from '../../engine/math/units.ts';
import { keepStill, moveToward } from '../decisions/actions/intend.ts';
import { flies } from '../perception/sides.ts';
import { Action, type Gait, type Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { RouteStatus } from '../state/tables/order-codes.ts';
import { WAYPOINTS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
import { hasNoWay, isOnRoute, reviewRoute } from './route.ts';

/**
 * Heads for a point, straight if the way is open and otherwise by the planner, standing while it waits for its first route.
 * Returns false if there is no way there. It is then not asked for again until `retryTime` has passed.
 */
export function travel(world: World, me: Creature, x: number, z: number, gait: Gait): boolean {
  const { routes, waypoints } = world;
  const route = world.creatures.route[me];
  if (flies(world, me)) {
    moveToward(world, me, x, z, gait);
    return true;
  }
  reviewRoute(world, me, x, z);
  const status = routes.status[route];
  const here = route * WAYPOINTS + routes.next[route];
  const keepsGoing = status === RouteStatus.Wanted && routes.keepsGoing[route] === 1;
  if (status === RouteStatus.Straight || (keepsGoing && routes.count[route] === 0)) moveToward(world, me, x, z, gait);
  else if (isOnRoute(status) || keepsGoing) moveToward(world, me, waypoints.x[here], waypoints.z[here], gait);
  else keepStill(world, me);
  return !hasNoWay(status);
}

/** Whether it stood by that rule and is only asking again for a route, which is no reason to seem to set off. */
export function isStandingBy(world: World, me: Creature, rule: Rule): boolean {
  const { creatures, routes } = world;
  const wasStanding = creatures.action[me] === Action.Stand && creatures.rule[me] === rule;
  return wasStanding && routes.status[creatures.route[me]] === RouteStatus.Wanted;
}

/** Whether it stands at the end of its route, which is short of the goal if that is against a wall. */
export function isAtRouteEnd(world: World, me: Creature): boolean {
  const { routes, waypoints, creatures } = world;
  const route = creatures.route[me];
  if (routes.status[route] !== RouteStatus.Following) return false;
  const last = route * WAYPOINTS + routes.count[route] - 1;
  return (
    lengthOf(waypoints.x[last] - creatures.x[me], waypoints.z[last] - creatures.z[me]) <= world.settings.arrivalRange
  );
}
