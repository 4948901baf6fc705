import type { Point } from '../../proto/answers.ts';
import { Action, type Creature, FOOT, hasTask, NONE, RouteStatus, WAYPOINTS, type World } from '../sim/index.ts';

const pointAt = (x: number, z: number): Point => [Math.round((10 * x) / FOOT) / 10, Math.round((10 * z) / FOOT) / 10];

/** The points that a creature still means to pass. Empty unless it is bound somewhere. */
export function routeAhead(world: World, me: Creature): Point[] {
  const { routes, waypoints, creatures } = world;
  const route = creatures.route[me];
  // The way along a sign ends where its maker is, which the band is not to know.
  if (hasTask(world, me) && world.orders.sign[creatures.orders[me]] !== 0) return [];
  // A route that was interrupted keeps its entry, but is not reviewed.
  if (route === NONE || routes.reviewedAt[route] !== world.tick)
    return creatures.action[me] === Action.Wander ? [pointAt(creatures.goalX[me], creatures.goalZ[me])] : [];
  const status = routes.status[route];
  if (status === RouteStatus.Straight) return [pointAt(routes.goalX[route], routes.goalZ[route])];
  if (status !== RouteStatus.Following && status !== RouteStatus.Partial) return [];
  const first = route * WAYPOINTS + routes.next[route];
  return Array.from({ length: routes.count[route] - routes.next[route] }, (_, step) =>
    pointAt(waypoints.x[first + step], waypoints.z[first + step]),
  );
}
