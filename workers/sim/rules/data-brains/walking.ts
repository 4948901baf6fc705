import { eastOf, QUARTER_TURN } from '../../engine/math/angles.ts';
import { FOOT } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { easyGait, halt, intend, moveToward, stand, topGait } from '../decisions/actions/intend.ts';
import { wasActingOn } from '../decisions/conditions/thresholds.ts';
import { isRecording } from '../decisions/why.ts';
import { strideOf } from '../movement/speeds.ts';
import { distanceTo, headingToward, radiusOf, spanBetween } from '../perception/distances.ts';
import { flies } from '../perception/sides.ts';
import { dropRoute, hasNoWay } from '../routing/route.ts';
import { isAtRouteEnd, isStandingBy, travel } from '../routing/travel.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Action, Gait, Posture, type Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** The actions that take a wild animal somewhere of its brain's choosing. */

export interface Itinerary {
  /** Its line's place in the brain, from 1. */
  readonly place: number;
  readonly points: readonly { readonly x: number; readonly z: number }[];
  /** Whether the first point comes again after the last. */
  readonly isLoop: boolean;
}

/** A follower that wants to go no faster than this, about 1 ft a second, stands. */
const LEAST_PACE = FOOT >> 4;

/** By the planner, once it has an entry in the routes table. Until the next tick brings one, it goes straight. */
function makeFor(world: World, me: Creature, x: number, z: number, gait: Gait): boolean {
  if (world.creatures.route[me] !== NONE || flies(world, me)) return travel(world, me, x, z, gait);
  // Asking why must leave no trace.
  if (!isRecording()) addRequest(world, RequestKind.Route, me);
  moveToward(world, me, x, z, gait);
  return true;
}

/** Keeps `distance` behind, at the other's pace. It is following whether it walks or waits. */
export function followAt(world: World, me: Creature, rule: Rule, other: Creature, distance: number): Action {
  const { x, z, heading, pace, gait, matchedPace, species, posture } = world.creatures;
  const room = radiusOf(world, me) + radiusOf(world, other) + 2 * FOOT;
  const lag = spanBetween(world, me, other) - Math.max(distance, room);
  const toward = headingToward(world, me, other);
  const receding = eastOf(toward - heading[other] + QUARTER_TURN, pace[other]);
  const wanted = Math.max(0, receding) + (lag >> 4);
  // It sprints only when running would lose the other.
  const best = receding >= strideOf(world, species[me], Gait.Run) ? topGait(world, me) : Gait.Run;
  if (wanted <= LEAST_PACE || !makeFor(world, me, x[other], z[other], best))
    return halt(world, me, rule, Action.Follow);
  if (gait[me] !== Gait.Stand && posture[me] !== Posture.Airborne && wanted < strideOf(world, species[me], best)) {
    gait[me] = Gait.Matched;
    matchedPace[me] = wanted;
  }
  return intend(world, me, rule, Action.Follow, NOBODY);
}

/** A whole herd cannot stand on one point, so the larger it is, the farther off counts as there. */
function isAtPoint(world: World, me: Creature, rule: Rule, x: number, z: number): boolean {
  const { herd, action } = world.creatures;
  const bodies = (2 * radiusOf(world, me) * Math.sqrt(world.herds.size[herd[me]])) | 0;
  const range = world.settings.waypointRange + bodies;
  const isHolding = wasActingOn(world, me, rule) && action[me] !== Action.Goto;
  return distanceTo(world, me, x, z) <= (isHolding ? 2 * range : range);
}

/** Whether the last tick took it as near to its point as it can get. */
function canGetNoNearer(world: World, me: Creature, rule: Rule): boolean {
  const route = world.creatures.route[me];
  if (route === NONE || !wasActingOn(world, me, rule) || world.routes.reviewedAt[route] !== world.tick - 1)
    return false;
  return hasNoWay(world.routes.status[route]) || isAtRouteEnd(world, me);
}

/** Walks to each point in turn, and leaves out any that it cannot reach. */
export function visitPoints(world: World, me: Creature, rule: Rule, { place, points, isLoop }: Itinerary): Action {
  const { pointLine, nextPoint } = world.creatures;
  const count = points.length;
  let next = pointLine[me] === place ? nextPoint[me] : 0;
  const goesOn = count > 1 && (isLoop || next + 1 < count);
  if (goesOn && (isAtPoint(world, me, rule, points[next].x, points[next].z) || canGetNoNearer(world, me, rule))) {
    next = (next + 1) % count;
    dropRoute(world, me);
  }
  // A line with one point has nothing to keep, and so leaves another's place alone.
  if (count > 1) {
    pointLine[me] = place;
    nextPoint[me] = next;
  }
  const { x, z } = points[next];
  const isLast = count === 1 || (!isLoop && next + 1 === count);
  if (isLast && isAtPoint(world, me, rule, x, z)) return stand(world, me, rule);
  const hasWay = makeFor(world, me, x, z, easyGait(world, me));
  const isStuck = !hasWay || (!flies(world, me) && isWaitingOrThere(world, me, rule));
  return isStuck ? stand(world, me, rule) : intend(world, me, rule, Action.Goto, NOBODY);
}

function isWaitingOrThere(world: World, me: Creature, rule: Rule): boolean {
  return world.creatures.route[me] !== NONE && (isStandingBy(world, me, rule) || isAtRouteEnd(world, me));
}
