/** Keeps a creature's entry in the routes table true to where it is and where it is going. */

import { FAR, FOOT, lengthOf, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NONE } from '../../engine/tables/table.ts';
import { isFirmAlong } from '../../engine/terrain/footing.ts';
import { MAX_PROP_RADIUS } from '../../engine/terrain/props.ts';
import { passesWalls } from '../../engine/terrain/straight-way.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { startSqueezing } from '../movement/bodies.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { SLACK } from '../movement/steering.ts';
import { distanceTo, radiusOf } from '../perception/distances.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { RouteStatus } from '../state/tables/order-codes.ts';
import { WAYPOINTS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';

/** A mover looks this often, and this far, for a chance to cut a corner and for having been pushed off its route. */
const LOOK_PERIOD = 5;
const LOOK_RANGE = 125 * FOOT;

export function hasNoWay(status: RouteStatus): boolean {
  return status >= RouteStatus.Unreachable;
}

export function isOnRoute(status: RouteStatus): boolean {
  return status === RouteStatus.Following || status === RouteStatus.Partial;
}

export function dropRoute(world: World, me: Creature): void {
  const route = world.creatures.route[me];
  if (route !== NONE) world.routes.status[route] = RouteStatus.Idle;
}

/** Tests the first `range` of the way, and takes the rest to be as `beyond` says. */
function isOpen(world: World, me: Creature, x: number, z: number, range: number, beyond: boolean): boolean {
  const { creatures } = world;
  const distance = distanceTo(world, me, x, z);
  if (distance <= range) return isStraightWayOpen(world, me, x, z);
  const dx = (((x - creatures.x[me]) * range) / distance) | 0;
  const dz = (((z - creatures.z[me]) * range) / distance) | 0;
  return beyond && isStraightWayOpen(world, me, creatures.x[me] + dx, creatures.z[me] + dz);
}

function setOut(world: World, me: Creature, route: number, x: number, z: number): void {
  const { routes, settings } = world;
  routes.goalX[route] = x;
  routes.goalZ[route] = z;
  const status = routes.status[route];
  // One that is still waiting keeps its place in the queue, or a goal that kept moving would never get its route.
  if (status !== RouteStatus.Wanted) {
    routes.askedAt[route] = world.tick;
    routes.attempt[route] = 0;
    routes.keepsGoing[route] = status === RouteStatus.Straight || isOnRoute(status) ? 1 : 0;
    if (!isOnRoute(status)) routes.count[route] = 0;
  }
  routes.status[route] = isOpen(world, me, x, z, settings.straightRange, false)
    ? RouteStatus.Straight
    : RouteStatus.Wanted;
}

function startJudging(world: World, route: number): void {
  world.routes.judgedAt[route] = world.tick;
  world.routes.leastLeft[route] = FAR;
  world.routes.stalls[route] = 0;
}

/** How far a goal may move before its route is planned again. */
function slackOf(world: World, me: Creature, x: number, z: number): number {
  return Math.max(world.settings.routeSlack, distanceTo(world, me, x, z) >> 2);
}

/** Serial. A new order to the same place, or nearly, keeps the route, and any other replaces it on the move. */
export function redirect(world: World, me: Creature, x: number, z: number): void {
  const { routes, terrain, settings } = world;
  const route = world.creatures.route[me];
  const status = routes.status[route];
  if (status === RouteStatus.Idle || hasNoWay(status) || world.tick - routes.reviewedAt[route] > 1) {
    dropRoute(world, me);
    return;
  }
  const [fromX, fromZ] = [routes.goalX[route], routes.goalZ[route]];
  const floor = floorUnder(terrain.walls, fromX, fromZ, 0, FAR);
  const isSamePlace =
    lengthOf(x - fromX, z - fromZ) <=
      (status === RouteStatus.Straight ? settings.routeSlack : slackOf(world, me, x, z)) &&
    passesWalls(terrain.walls, 0, floor, settings.stepHeight, fromX, fromZ, x, z) &&
    isFirmAlong(terrain, fromX, fromZ, x, z, settings.maxGrade);
  if (isSamePlace) return;
  startJudging(world, route);
  setOut(world, me, route, x, z);
}

function lengthLeft(world: World, me: Creature, route: number): number {
  const { routes, waypoints } = world;
  if (routes.status[route] === RouteStatus.Straight)
    return distanceTo(world, me, routes.goalX[route], routes.goalZ[route]);
  const here = route * WAYPOINTS + routes.next[route];
  let length = distanceTo(world, me, waypoints.x[here], waypoints.z[here]);
  for (let place = here + 1; place < route * WAYPOINTS + routes.count[route]; place++) {
    length += lengthOf(waypoints.x[place] - waypoints.x[place - 1], waypoints.z[place] - waypoints.z[place - 1]);
  }
  return Math.min(length, FAR - 1);
}

/** Milling about at a blocked door is movement, so headway is judged by the way that is left. */
function hasStalled(world: World, me: Creature, route: number): boolean {
  const { routes, settings } = world;
  if (world.tick - routes.judgedAt[route] < settings.stallTime) return false;
  routes.judgedAt[route] = world.tick;
  const left = lengthLeft(world, me, route);
  const gained = routes.leastLeft[route] - left;
  // A far longer way is a new route, found after a fall or a fight, and is judged afresh.
  if (gained >= settings.headway || gained < -LOOK_RANGE) routes.leastLeft[route] = left;
  routes.stalls[route] = gained >= settings.headway ? 0 : routes.stalls[route] + 1;
  return routes.stalls[route] > 0;
}

/** Moves on to the next waypoint as soon as the way there is open. Returns false if the route is no more use. */
function followRoute(world: World, me: Creature, route: number, looks: boolean): boolean {
  const { routes, waypoints, settings } = world;
  const here = route * WAYPOINTS + routes.next[route];
  const distance = distanceTo(world, me, waypoints.x[here], waypoints.z[here]);
  // A tree or a rock may stand on the waypoint itself.
  const isNear = distance <= settings.waypointRange + radiusOf(world, me) + MAX_PROP_RADIUS;
  if (routes.next[route] + 1 < routes.count[route]) {
    if (
      distance <= SLACK ||
      ((isNear || looks) && isOpen(world, me, waypoints.x[here + 1], waypoints.z[here + 1], LOOK_RANGE, isNear))
    ) {
      routes.next[route]++;
      return true;
    }
  } else if (isNear && routes.status[route] === RouteStatus.Partial) {
    startJudging(world, route);
    return false;
  }
  const isFresh = world.tick - routes.askedAt[route] < TICKS_PER_SECOND;
  return !looks || isFresh || isOpen(world, me, waypoints.x[here], waypoints.z[here], LOOK_RANGE, true);
}

/** A route is kept while its goal moves a little, so its last leg may lead to where the goal no longer is. */
function endsAtOldGoal(world: World, me: Creature, route: number, x: number, z: number): boolean {
  const { routes, waypoints, settings } = world;
  if ((x === routes.goalX[route] && z === routes.goalZ[route]) || routes.next[route] + 1 < routes.count[route])
    return false;
  const last = route * WAYPOINTS + routes.next[route];
  return distanceTo(world, me, waypoints.x[last], waypoints.z[last]) <= settings.waypointRange;
}

export function reviewRoute(world: World, me: Creature, x: number, z: number): void {
  const { routes, creatures, settings, tick } = world;
  const route = creatures.route[me];
  const status = routes.status[route];
  // Once a tick, so that asking why gives the same answer as deciding did.
  if (routes.reviewedAt[route] === tick && status !== RouteStatus.Idle) return;
  if (tick - routes.reviewedAt[route] > settings.stallTime) startJudging(world, route);
  routes.reviewedAt[route] = tick;
  if (routes.stalls[route] > 0) startSqueezing(world, me);

  const hasGoalMoved = lengthOf(x - routes.goalX[route], z - routes.goalZ[route]) > slackOf(world, me, x, z);
  const wait = hasGoalMoved ? TICKS_PER_SECOND : settings.retryTime;
  if (hasNoWay(status) && tick - routes.askedAt[route] < wait) return;
  if (status === RouteStatus.Idle || hasGoalMoved || hasNoWay(status)) {
    startJudging(world, route);
    setOut(world, me, route, x, z);
  } else if (status === RouteStatus.Wanted) routes.judgedAt[route]++;
  else if (hasStalled(world, me, route)) {
    setOut(world, me, route, x, z);
    if (routes.stalls[route] >= settings.maxStalls) routes.status[route] = RouteStatus.Blocked;
  } else {
    const looks = (tick + creatures.beat[me]) % LOOK_PERIOD === 0;
    const holds =
      status === RouteStatus.Straight
        ? !looks || isOpen(world, me, x, z, LOOK_RANGE, true)
        : !endsAtOldGoal(world, me, route, x, z) && followRoute(world, me, route, looks);
    if (!holds) setOut(world, me, route, x, z);
  }
}
