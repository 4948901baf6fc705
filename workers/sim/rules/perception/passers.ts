import { angleBetween, eastOf, QUARTER_TURN, southOf, TURN } from '../../engine/math/angles.ts';
import { FOOT } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { NO_WAY, SWERVE_STEP } from '../movement/steering.ts';
import { Action, Gait, Posture, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { distanceTo, gapBetween, headingToward, isCloser, radiusOf, spanBetween } from './distances.ts';
import { Kind } from './kinds.ts';
import { areAtPeace, flies } from './sides.ts';

/** Part of `look`. Notices a friend who needs to get by where there is no room, and works out which way to give. */

/** A passage may bend, but one that is making way does not turn about for those behind it. */
const SAME_WAY = (3 * TURN) / 8;

export function isMakingWay(world: World, me: Creature): boolean {
  return world.tick < world.creatures.makeWayUntil[me];
}

function isIdle(world: World, me: Creature): boolean {
  const { gait, action, rule } = world.creatures;
  if (gait[me] === Gait.Stand) return rule[me] !== Rule.Activity;
  return action[me] === Action.Follow || action[me] === Action.Return;
}

/** Whether `other` is on its way somewhere, and not just to where this one stands. */
function isBoundPast(world: World, me: Creature, other: Creature): boolean {
  const { action, gait, route } = world.creatures;
  if (gait[other] === Gait.Stand) return false;
  if (action[other] !== Action.Goto && action[other] !== Action.Approach)
    return action[other] === Action.MakeWay || action[other] === Action.Attack || action[other] === Action.Flee;
  const { goalX, goalZ } = world.routes;
  return distanceTo(world, me, goalX[route[other]], goalZ[route[other]]) > radiusOf(world, me) + radiusOf(world, other);
}

/** Of two who meet head-on, the band that came first into the world goes first, so that a whole party gives way together. */
function yieldsTo(world: World, me: Creature, other: Creature): boolean {
  const { aim, action, band, id, passerHeading } = world.creatures;
  if (isMakingWay(world, me)) return angleBetween(aim[other], passerHeading[me]) < SAME_WAY;
  if (isIdle(world, me)) return true;
  if (angleBetween(aim[other], aim[me]) <= QUARTER_TURN) return false;
  return action[other] === Action.MakeWay || (band[other] === band[me] ? id[other] < id[me] : band[other] < band[me]);
}

/** How far to the right of the line that `other` is taking this one stands. */
function offsetFromLine(world: World, me: Creature, other: Creature): number {
  return eastOf(headingToward(world, other, me) - world.creatures.aim[other], spanBetween(world, me, other));
}

function findPasser(world: World, me: Creature): Creature {
  const { x, z, aim } = world.creatures;
  const { makeWayRange } = world.settings;
  const range = makeWayRange + radiusOf(world, me) + world.totals.widestRadius[0];
  const count = findAround(world, x[me], z[me], range, Kind.LandWithRole);
  const rows = foundRows(world);
  let passer = NOBODY;
  let least = makeWayRange;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    const gap = gapBetween(world, me, other);
    if (other === me || gap >= makeWayRange || !isCloser(world, other, gap, passer, least)) continue;
    if (!areAtPeace(world, me, other) || !isBoundPast(world, me, other) || !yieldsTo(world, me, other)) continue;
    if (angleBetween(aim[other], headingToward(world, other, me)) >= QUARTER_TURN) continue;
    if (Math.abs(offsetFromLine(world, me, other)) > radiusOf(world, me) + radiusOf(world, other)) continue;
    passer = other;
    least = gap;
  }
  return passer;
}

function canStep(world: World, me: Creature, heading: number, length: number): boolean {
  const { x, z } = world.creatures;
  return isStraightWayOpen(world, me, x[me] + eastOf(heading, length), z[me] + southOf(heading, length));
}

function hasRoomBeside(world: World, me: Creature, course: number, width: number): boolean {
  return canStep(world, me, course + QUARTER_TURN, width) || canStep(world, me, course - QUARTER_TURN, width);
}

/** Aside if it can, and else on ahead. NO_WAY at a dead end. */
function wayToGive(world: World, me: Creature, passer: Creature, width: number): number {
  const course = world.creatures.aim[passer];
  const side = offsetFromLine(world, me, passer) < 0 ? -QUARTER_TURN : QUARTER_TURN;
  if (canStep(world, me, course + side, width + FOOT)) return (course + side) & (TURN - 1);
  if (canStep(world, me, course - side, width + FOOT)) return (course - side) & (TURN - 1);
  for (let swing = 0; swing < 9; swing++) {
    const heading = (course + ((swing + 1) >> 1) * ((swing & 1) === 1 ? SWERVE_STEP : -SWERVE_STEP)) & (TURN - 1);
    if (canStep(world, me, heading, width)) return heading;
  }
  return NO_WAY;
}

export function checkPassers(world: World, me: Creature): void {
  const { threat, quarry, posture, aim, makeWayUntil, makeWayHeading, passerHeading } = world.creatures;
  if ((threat[me] & quarry[me]) !== NOBODY || posture[me] !== Posture.OnFoot || flies(world, me)) return;
  const passer = findPasser(world, me);
  if (passer === NOBODY) return;
  const width = radiusOf(world, me) + radiusOf(world, passer);
  const hasRoom = hasRoomBeside(world, me, aim[passer], width) && hasRoomBeside(world, passer, aim[passer], width);
  if (hasRoom && !isMakingWay(world, me)) return;
  const way = wayToGive(world, me, passer, width);
  if (way === NO_WAY) return;
  makeWayUntil[me] = world.tick + world.settings.makeWayTime;
  makeWayHeading[me] = way;
  passerHeading[me] = aim[passer];
}
