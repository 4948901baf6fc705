import { eastOf, QUARTER_TURN } from '../../engine/math/angles.ts';
import { TICKS_PER_SECOND, WHOLE } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isMissile } from '../combat/weapons.ts';
import { taskOf } from '../decisions/conditions/orders.ts';
import { canReachHerd, distanceToHerd } from '../herds/kin.ts';
import { isOnItsBeat } from '../life/calendar.ts';
import { strideOf } from '../movement/speeds.ts';
import { SLACK } from '../movement/steering.ts';
import { hasNoWay, isOnRoute } from '../routing/route.ts';
import { isAtRouteEnd } from '../routing/travel.ts';
import { lookNow } from '../state/due.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Purpose, rollForHerd } from '../state/roll.ts';
import { Action, Flag, Gait, Posture, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Outcome, RouteStatus } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';
import { distanceBetween, headingToward, isInContact } from './distances.ts';
import { startIgnoring } from './ignoring.ts';
import { isTooHigh, isWayOpenTo } from './reach.ts';
import { flies, hasFlag, isAlive } from './sides.ts';

/** Part of `look`. Judges how a creature is getting on with what it is after, and has it find a way round or give up. */

/** One that has no entry in the routes table checks the straight way this often. */
const CHECK_PERIOD = 5;

/** A tracker or a thief that has no route stands, with no quarry. */
function pursuedBy(world: World, me: Creature): Creature {
  const { quarry, action, role, enemy, target } = world.creatures;
  if (quarry[me] !== NOBODY) return action[me] === Action.Demand ? NOBODY : quarry[me];
  if (role[me] !== Role.Tracker && role[me] !== Role.Thief) return NOBODY;
  if (!hasNoWay(statusInUse(world, me))) return NOBODY;
  return role[me] === Role.Tracker ? enemy[me] : target[me];
}

/** The status of the route that it went by on the last tick. */
function statusInUse(world: World, me: Creature): RouteStatus {
  const route = world.creatures.route[me];
  return route !== NONE && world.routes.reviewedAt[route] === world.tick - 1
    ? world.routes.status[route]
    : RouteStatus.Idle;
}

function hasGotTo(world: World, me: Creature, other: Creature): boolean {
  const { action, strikeAt } = world.creatures;
  if (action[me] === Action.Eat) return distanceBetween(world, me, other) <= world.settings.eatRange;
  return world.tick <= strikeAt[me];
}

function paceAlong(world: World, me: Creature, heading: number): number {
  return eastOf(heading - world.creatures.heading[me] + QUARTER_TURN, world.creatures.pace[me]);
}

/** A way round may lead off before it leads nearer, so keeping to one counts, unless the other is running. */
function isGaining(world: World, me: Creature, other: Creature): boolean {
  const { pace, route, species } = world.creatures;
  const isGoingRound = isOnRoute(statusInUse(world, me)) && pace[me] > 0 && world.routes.stalls[route[me]] === 0;
  if (isGoingRound && pace[other] <= world.species.walk[species[other]] + SLACK) return true;
  const toward = headingToward(world, me, other);
  const gain = paceAlong(world, me, toward) - paceAlong(world, other, toward);
  return gain * TICKS_PER_SECOND >= world.settings.leastGain && !isTooHigh(world, me, other);
}

/** The planner has no route, or one that ends short of the other. */
function isCutOff(world: World, me: Creature, other: Creature): boolean {
  const status = statusInUse(world, me);
  if (status === RouteStatus.Idle) return false;
  return hasNoWay(status) || (isAtRouteEnd(world, me) && !isWayOpenTo(world, me, other));
}

/** It would be thrown at for as long as it tried, so it does not try. */
function isHelplessUnderFire(world: World, me: Creature, other: Creature): boolean {
  const { shooter, weapon } = world.creatures;
  return shooter[me] === other && !isMissile(weapon[me]) && (isCutOff(world, me, other) || isTooHigh(world, me, other));
}

function whyItFailed(world: World, me: Creature, other: Creature): Outcome {
  if (isTooHigh(world, me, other)) return Outcome.OutOfReach;
  if (isCutOff(world, me, other)) return Outcome.Unreachable;
  return world.creatures.pace[other] > 0 || world.creatures.pace[me] > 0 ? Outcome.Outrun : Outcome.Blocked;
}

function giveUp(world: World, me: Creature, other: Creature): void {
  const { target, meal, enemy, futileFor, orders } = world.creatures;
  const outcome = whyItFailed(world, me, other);
  startIgnoring(world, me, other, outcome === Outcome.OutOfReach || outcome === Outcome.Unreachable);
  futileFor[me] = 0;
  if (target[me] === other) target[me] = NOBODY;
  if (meal[me] === other) meal[me] = NOBODY;
  if (enemy[me] === other) enemy[me] = NOBODY;
  lookNow(world, me);
  if (!taskOf(world, me).needsSight || world.orders.subject[orders[me]] !== other) return;
  if (world.orders.outcome[orders[me]] === Outcome.None) world.orders.outcome[orders[me]] = outcome;
}

/** A pack tests its prey, and after a while may let go of one that shows no weakness. All of it does so together. */
function considerBreakingOff(world: World, me: Creature, prey: Creature): void {
  const { herd, pace, species, fatigue, flags } = world.creatures;
  const { lungeRange, breakOffChance, breakOffFatigue, refreshedFatigue } = world.settings;
  if (herd[me] === NONE || distanceBetween(world, me, prey) <= lungeRange) return;
  // A larger pack keeps on for longer.
  if (fatigue[me] < Math.max(refreshedFatigue, breakOffFatigue * world.herds.size[herd[me]])) return;
  if (pace[prey] < strideOf(world, species[prey], Gait.Sprint) - SLACK) return;
  if (rollForHerd(world, herd[me], Purpose.BreakOff, WHOLE) < breakOffChance) flags[me] |= Flag.GaveUp | Flag.Tired;
}

export function checkPursuit(world: World, me: Creature): void {
  const { pursuedAt, futileFor, route, action, posture, band, beat } = world.creatures;
  const { settings, tick } = world;
  const other = pursuedBy(world, me);
  if (other === NOBODY || !isInContact(world, me, other) || isAlive(world, other) === (action[me] === Action.Eat))
    return;
  // An ordered attack is one chase, however often it loses sight of its foe.
  const isNew = tick - pursuedAt[me] > settings.hurtMemory && !taskOf(world, me).needsSight;
  pursuedAt[me] = tick;
  if (isNew || hasGotTo(world, me, other)) futileFor[me] = 0;
  else if (!isGaining(world, me, other)) futileFor[me]++;
  // One that is waiting under a tree goes by `considerLeaving`.
  if (posture[other] === Posture.UpTree && band[me] === NONE && !flies(world, me)) futileFor[me] = 0;

  const hasTried =
    futileFor[me] > settings.giveUpTime || (futileFor[me] > settings.stallTime && isCutOff(world, me, other));
  if (hasTried || isHelplessUnderFire(world, me, other)) giveUp(world, me, other);
  else if (route[me] === NONE && (tick + beat[me]) % CHECK_PERIOD === 0 && !isWayOpenTo(world, me, other))
    addRequest(world, RequestKind.Route, me);
  if (action[me] === Action.Hunt && isOnItsBeat(world, me)) considerBreakingOff(world, me, other);
}

/** On its beat, for one that is trying to get back to its herd. */
export function checkWayToHerd(world: World, me: Creature, herd: number): void {
  const { action, route } = world.creatures;
  const isKeepingUp = action[me] === Action.Flock || action[me] === Action.Roam;
  if (!isKeepingUp || !hasFlag(world, me, Flag.Avoiding) || route[me] !== NONE) return;
  if (distanceToHerd(world, me, herd) > world.herds.range[herd] && !canReachHerd(world, me, herd))
    addRequest(world, RequestKind.Route, me);
}
