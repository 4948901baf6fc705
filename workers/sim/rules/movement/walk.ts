/** Part of `propose`, for land creatures: steers round what lies ahead, and proposes a step. */

import { angleBetween, eastOf, QUARTER_TURN, southOf, TURN, turnBetween } from '../../engine/math/angles.ts';
import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { keepElbowRoom } from '../../engine/space/discs.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { distanceBetween, headingToward } from '../perception/distances.ts';
import { hasFlag } from '../perception/sides.ts';
import { isOnRoute } from '../routing/route.ts';
import { Action, Flag, Gait, Role, Rule, Step } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { startSqueezing } from './bodies.ts';
import { noteTurnAbout, swerveLimitOf } from './bump.ts';
import { useGroundRoom } from './ground.ts';
import { useRoom } from './neighbours.ts';
import { strideNow } from './speeds.ts';
import {
  freeHeading,
  Heeds,
  isElderAlongside,
  isOpen,
  isTrafficOncoming,
  isWayClear,
  NO_WAY,
  SLACK,
  SWERVE_STEP,
  survey,
} from './steering.ts';
import { turnToward } from './turn.ts';

const COURTESY = (3 * TURN) / 16;
export const DETOUR = Flag.Avoiding | Flag.VeersLeft | Flag.Balked;

export function takeStep(world: World, me: Creature, heading: number, stride: number): void {
  const { stepX, stepZ } = world.creatures;
  stepX[me] = eastOf(heading, stride);
  stepZ[me] = southOf(heading, stride);
  useRoom(world, me, stride + SLACK);

  if (stride + SLACK > world.totals.calmStep[0])
    world.lists.fastMovers[Atomics.add(world.totals.fastMovers, 0, 1)] = me;
  useGroundRoom(world, me, stride + SLACK);
}

/** How far ahead it looks for obstacles. */
export function lookAheadOf(world: World, me: Creature, stride: number): number {
  const { avoidRange, avoidTime } = world.settings;
  // On stairs, a look farther ahead would take the step after next for a wall.
  if (
    world.creatures.lift[me] > 0 &&
    world.creatures.route[me] !== NONE &&
    isOnRoute(world.routes.status[world.creatures.route[me]])
  )
    return stride;
  return Math.min(world.creatures.span[me], Math.max(avoidRange, stride * avoidTime, stride));
}

/**
 * A wild animal that is walking straight on, along its aim or along the way that it has found round something, steers
 * only around bodies in front of it, and looks for those on a stagger.
 */
export function walksStraight(world: World, me: Creature): boolean {
  const { gait, route, flags, pace, heading, aim } = world.creatures;
  const detour = flags[me] & (Flag.Avoiding | Flag.Balked);
  const swerve = (heading[me] - aim[me]) & (TURN - 1);
  const isOnCourse =
    detour === 0 ? swerve === 0 : detour === Flag.Avoiding && swerve !== 0 && swerve % SWERVE_STEP === 0;
  return isOnCourse && pace[me] > 0 && gait[me] === Gait.Walk && route[me] === NONE;
}

/** From `tick` to its next look. The stagger starts on the tick after its beat. */
export function ticksToSteering(world: World, me: Creature, tick: number): number {
  const { steerPeriod } = world.settings;
  return (
    steerPeriod - 1 - (((tick + 2 * TICKS_PER_SECOND * steerPeriod - world.creatures.beat[me] - 2) | 0) % steerPeriod)
  );
}

/** It turns first and goes once facing, which is also why it cannot orbit a goal inside its turning circle. */
export function proposeStep(world: World, me: Creature): void {
  const { aim, flags } = world.creatures;
  const stride = strideNow(world, me);
  const ahead = lookAheadOf(world, me, stride);
  let heeds = Heeds.All;
  if (walksStraight(world, me)) heeds = ticksToSteering(world, me, world.tick) === 0 ? Heeds.InFront : Heeds.None;
  if (heeds !== Heeds.All && hasFlag(world, me, Flag.Avoiding)) {
    if (heeds === Heeds.None && keepsToDetour(world, me, ahead, stride)) return;
    heeds = Heeds.All;
  }
  if (survey(world, me, ahead, heeds)) {
    steerRound(world, me, ahead, stride);
    return;
  }
  flags[me] &= ~DETOUR;
  const heading = turnToward(world, me, aim[me]);
  if (angleBetween(heading, aim[me]) <= world.settings.facing) takeStep(world, me, heading, stride);
}

function keepsToDetour(world: World, me: Creature, ahead: number, stride: number): boolean {
  const heading = world.creatures.heading[me];
  if (survey(world, me, ahead, Heeds.None) && !isOpen(world, me, heading, ahead, stride)) return false;
  takeStep(world, me, turnToward(world, me, heading), stride);
  return true;
}

/** The mildest way round that there is. One that has had to turn back sees that through before it tries a tight gap again. */
function findCourse(world: World, me: Creature, ahead: number, stride: number): number {
  const aim = world.creatures.aim[me];
  const limit = swerveLimitOf(world, me);
  let course = NO_WAY;
  if (world.creatures.gait[me] === Gait.Walk) {
    // Courtesy is worth only a small swerve, or the room left round a few bystanders would pen it in.
    keepElbowRoom(world.settings.elbowRoom);
    course = freeHeading(world, me, aim, Math.min(limit, COURTESY), ahead, stride);
    keepElbowRoom(0);
  }
  if (course === NO_WAY && (world.creatures.flags[me] & Flag.Balked) === 0) {
    course = freeHeading(world, me, aim, Math.min(limit, QUARTER_TURN), ahead, stride);
    if (course === NO_WAY) course = freeHeading(world, me, aim, Math.min(limit, QUARTER_TURN), stride, stride);
  }
  if (course === NO_WAY) course = freeHeading(world, me, aim, limit, ahead, stride);
  return course === NO_WAY ? freeHeading(world, me, aim, limit, stride, stride) : course;
}

/** A grazing animal would rather wait for a herd-mate than be pushed into a stranger that it is walking round. */
function swervesTowardStranger(world: World, me: Creature, swerve: number): boolean {
  const { target, aim, rule, role } = world.creatures;
  const stranger = target[me];
  if (swerve === 0 || stranger === NOBODY || rule[me] !== Rule.Graze || role[me] !== Role.Wild) return false;
  const isNear = distanceBetween(world, me, stranger) < world.settings.waryRange;
  return isNear && angleBetween(aim[me] + swerve, headingToward(world, me, stranger)) < QUARTER_TURN;
}

/** It drops behind an elder at its shoulder, and waits for oncoming traffic, which would drive it back down a passage. */
function givesWay(world: World, me: Creature, swerve: number): boolean {
  if (world.creatures.action[me] === Action.Flee) return false;
  return (
    isElderAlongside() ||
    swervesTowardStranger(world, me, swerve) ||
    (Math.abs(swerve) >= QUARTER_TURN && isTrafficOncoming() && world.creatures.route[me] !== NONE)
  );
}

function steerRound(world: World, me: Creature, ahead: number, stride: number): void {
  const { aim, flags, step } = world.creatures;
  let course = findCourse(world, me, ahead, stride);
  const isBoxedIn = course === NO_WAY;
  if (isBoxedIn) course = aim[me];

  const swerve = turnBetween(aim[me], course);
  if (givesWay(world, me, swerve)) {
    turnToward(world, me, aim[me]);
    return;
  }
  const changesSide = (flags[me] & Flag.Avoiding) !== 0 && swerve < 0 !== ((flags[me] & Flag.VeersLeft) !== 0);
  if (changesSide && Math.abs(swerve) >= COURTESY) noteTurnAbout(world, me);
  flags[me] &= ~DETOUR;
  if (swerve !== 0)
    flags[me] |=
      Flag.Avoiding | (swerve < 0 ? Flag.VeersLeft : 0) | (Math.abs(swerve) > QUARTER_TURN ? Flag.Balked : 0);

  // Penned in by its own herd, it shoulders through.
  if (Math.abs(swerve) >= QUARTER_TURN && world.creatures.herd[me] !== NONE) startSqueezing(world, me);

  const heading = turnToward(world, me, course);
  if (angleBetween(heading, course) > world.settings.facing) return;
  if (isWayClear(world, me, heading, stride)) takeStep(world, me, heading, stride);
  else if (isBoxedIn) step[me] = Step.Bumped;
}
