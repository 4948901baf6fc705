import { angleBetween, eastOf, headingOf, QUARTER_TURN, southOf, TURN, turnBetween } from '../../engine/math/angles.ts';
import { FAR, lengthOf } from '../../engine/math/units.ts';
import { addDisc, clearDiscs, hasDiscs, missesDiscs } from '../../engine/space/discs.ts';
import { foundRows } from '../../engine/space/nearby.ts';
import { radiusOf, touchingDistance } from '../perception/distances.ts';
import type { Reach } from '../state/phase.ts';
import { Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { isGroundClear, surveyGround } from './ground.ts';
import { noteNearestGap, surveyBodies } from './neighbours.ts';
import { strideNow } from './speeds.ts';

/** Covers the rounding of a step and of a distance. */
export const SLACK = 4;
export const NO_WAY = -1;

export const SWERVE_STEP = TURN / 16;

/** Which bodies a survey is of. */
export const enum Heeds {
  None,
  InFront,
  All,
}

let isOncoming = false;
let isAlongside = false;

/** Whether it is shouldering an elder off its course. Side by side at one speed, they would go on so for ever. */
export function isElderAlongside(): boolean {
  return isAlongside;
}

/** Whether the last survey found someone coming the other way who will make the way round. Of two, the elder waits. */
export function isTrafficOncoming(): boolean {
  return isOncoming;
}

function noteBodies(world: World, me: Creature, ahead: number, heeds: Heeds): void {
  const { x, z, quarry, heading, pace, aim, id } = world.creatures;
  let room = FAR;
  const count = surveyBodies(world, me, ahead + SLACK);
  const rows = foundRows(world);
  const myRadius = radiusOf(world, me);
  const stride = strideNow(world, me);
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (other === me) continue;
    const dx = x[other] - x[me];
    const dz = z[other] - z[me];
    const gap = lengthOf(dx, dz) - myRadius - radiusOf(world, other);
    room = Math.min(room, gap);
    if (gap >= ahead + SLACK || other === quarry[me]) continue;
    if (heeds === Heeds.InFront && dx * eastOf(heading[me], stride) + dz * southOf(heading[me], stride) < 0) continue;
    const touching = touchingDistance(world, me, other);
    if (pace[other] > 0 && angleBetween(aim[other], aim[me]) > QUARTER_TURN && id[me] < id[other]) isOncoming = true;
    if (pace[other] > 0 && angleBetween(heading[other], heading[me]) < QUARTER_TURN / 2) {
      // The elder is off its course, on the side away from this one.
      const wants = turnBetween(heading[other], aim[other]);
      isAlongside ||=
        Math.abs(wants) >= SWERVE_STEP &&
        id[other] < id[me] &&
        wants * turnBetween(heading[other], headingOf(-dx, -dz)) > 0;
    }
    // A runner, or a walker at its shoulder, is also where its next step will take it.
    if (pace[other] > (gap > 2 * world.totals.calmStep[0] ? world.totals.calmStep[0] : 0))
      addDisc(dx + eastOf(heading[other], pace[other]), dz + southOf(heading[other], pace[other]), touching);
    // One that is going the same way, at least as fast and more than a step ahead, will have moved on.
    const movesOn = pace[other] > 0 && pace[other] >= pace[me] && gap > pace[other] + SLACK;
    if (!(movesOn && angleBetween(heading[other], aim[me]) <= world.settings.facing)) addDisc(dx, dz, touching);
  }
  noteNearestGap(world, me, room);
}

/**
 * Notes what lies within `ahead` of a creature, for `isWayClear` to test against, and renews the safe bounds that have
 * run too low to rule it out. Returns false if there is nothing.
 */
export function survey(world: World, me: Creature, ahead: number, heeds: Heeds): boolean {
  clearDiscs();
  isOncoming = false;
  isAlongside = false;
  if (heeds !== Heeds.None && world.creatures.bodyRoom[me] < ahead + SLACK) noteBodies(world, me, ahead, heeds);
  return surveyGround(world, me, ahead + SLACK) || hasDiscs();
}

/** `distance` is no more than was last surveyed. */
export function isWayClear(world: World, me: Creature, heading: number, distance: number): boolean {
  return missesDiscs(heading, distance) && isGroundClear(world, me, heading, distance);
}

export function isOpen(world: World, me: Creature, heading: number, distance: number, stride: number): boolean {
  // Probes along the way can straddle a corner that the very next step would land on.
  return isWayClear(world, me, heading, distance) && isGroundClear(world, me, heading, stride);
}

/**
 * The clear heading nearest to `wanted`, or NO_WAY. One that is already going round something keeps to its side, or it
 * would dither in front of it; otherwise right comes first, so that two who meet head-on pass.
 */
export function freeHeading(world: World, me: Creature, wanted: number, limit: number, ahead: number, stride: number) {
  if (isOpen(world, me, wanted, ahead, stride)) return wanted;
  const flags = world.creatures.flags[me];
  if ((flags & Flag.Avoiding) !== 0) {
    const side = (flags & Flag.VeersLeft) !== 0 ? -1 : 1;
    for (let swerve = SWERVE_STEP; swerve <= limit; swerve += SWERVE_STEP) {
      const heading = (wanted + side * swerve) & (TURN - 1);
      if (isOpen(world, me, heading, ahead, stride)) return heading;
    }
  }
  for (let swerve = SWERVE_STEP; swerve <= limit; swerve += SWERVE_STEP) {
    const right = (wanted + swerve) & (TURN - 1);
    if (isOpen(world, me, right, ahead, stride)) return right;
    const left = (wanted - swerve) & (TURN - 1);
    if (isOpen(world, me, left, ahead, stride)) return left;
  }
  return NO_WAY;
}

/** How far off a body can be and still change a step. */
export function steeringRange({ settings, step, body }: Reach): number {
  return Math.max(settings.avoidRange, step * settings.avoidTime) + body + 2 * (step + SLACK);
}
