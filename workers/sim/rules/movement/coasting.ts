import { addToBlock, countDownBlock } from '../../engine/jobs/vectors.ts';
import { eastOf, southOf } from '../../engine/math/angles.ts';
import { FAR, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { clearDiscs } from '../../engine/space/discs.ts';
import { foundRows } from '../../engine/space/nearby.ts';
import { CELL_SHIFT } from '../../engine/space/space.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import { ticksToBeat } from '../life/calendar.ts';
import { radiusOf } from '../perception/distances.ts';
import { hasFlag } from '../perception/sides.ts';
import { Action, Flag, Gait, Posture } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { effortOf, ticksOfSameFatigue } from './fatigue.ts';
import { FORESIGHT, isCruising } from './flight.ts';
import { surveyGround, useGroundRoom } from './ground.ts';
import { noteNearestGap, surveyBodies, useRoom } from './neighbours.ts';
import { strideNow, strideOfGait } from './speeds.ts';
import { SLACK } from './steering.ts';
import { DETOUR, lookAheadOf, ticksToSteering, walksStraight } from './walk.ts';

/**
 * A shortcut. A creature that is sure to repeat its last step coasts: one vector pass moves and tires it, and the phases
 * pass it over. It pays for the whole stretch out of its safe bounds at the start.
 */

/** What `moveIn` and `effort` hold. */
const MAX_TICKS = 0xff;
const MAX_EFFORT = 0x7fff;
const CELL_MASK = (1 << CELL_SHIFT) - 1;
/** A new search for neighbours is better than a stretch that is shorter than this. */
const FEW_TICKS = 3;

export function coast({ creatures }: World, first: number): void {
  const { x, z, fatigue, stepX, stepZ, effort, moveIn } = creatures;
  addToBlock(x, stepX, moveIn, first);
  addToBlock(z, stepZ, moveIn, first);
  addToBlock(fatigue, effort, moveIn, first);
  countDownBlock(moveIn, first);
}

export function forgetBounds(world: World, me: Creature): void {
  const { bodyRoom, groundRoom, firmBeyond } = world.creatures;
  bodyRoom[me] = world.listing.roomBeyond[me] = groundRoom[me] = firmBeyond[me] = 0;
}

/** Whether nothing but its aim and its gait go into its move. */
function isUndisturbed(world: World, me: Creature): boolean {
  const { heading, nextHeading, aim, quarry, striking, step, flags, nearFastMover } = world.creatures;
  const turning = (heading[me] ^ aim[me]) | (heading[me] ^ nextHeading[me]);
  const busy = (flags[me] & (DETOUR | Flag.Crowded | Flag.Falling)) | ~(quarry[me] & striking[me]);
  return (turning | busy | step[me] | nearFastMover[me]) === 0 && world.creatures.action[me] !== Action.Recover;
}

function stepsWithinCell(position: number, step: number): number {
  const room = (step < 0 ? position : ~position) & CELL_MASK;
  return room > TICKS_PER_SECOND * Math.abs(step) ? MAX_TICKS : (room / Math.max(1, Math.abs(step))) | 0;
}

/** For how many ticks no body can touch it, or be in the way when it looks to steer. */
function ticksClearOfBodies(world: World, me: Creature, stride: number, ahead: number): number {
  const { x, z, stepX, stepZ, bodyRoom } = world.creatures;
  const calm = world.totals.calmStep[0] + SLACK;
  const count = surveyBodies(world, me, ahead + FEW_TICKS * (stride + calm));
  const rows = foundRows(world);
  const roomToRest = Math.max(ahead, bodyRoom[me] + world.listing.roomBeyond[me]);
  let toTouch = roomToRest / (stride + calm);
  let toSteer = (roomToRest - ahead) / (stride + calm);
  let nearest = FAR;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (other === me) continue;
    const dx = x[other] - x[me];
    const dz = z[other] - z[me];
    const distance = Math.sqrt(dx * dx + dz * dz + 1);
    const gap = distance - radiusOf(world, me) - radiusOf(world, other) - SLACK;
    // Its own course is known, so only the part of its step that is toward the other counts.
    const toward = dx * stepX[me] + dz * stepZ[me];
    const ticksPerUnit = distance / (calm * distance + toward);
    const toBeInFront = -toward / (stride * calm);
    toTouch = Math.min(toTouch, gap * ticksPerUnit);
    toSteer = Math.min(toSteer, Math.max((gap - ahead) * ticksPerUnit, toBeInFront));
    nearest = Math.min(nearest, gap | 0);
  }
  noteNearestGap(world, me, nearest);
  const unheeded = Math.ceil(Math.max(0, toSteer)) | 0;
  return Math.min(toTouch | 0, unheeded + ticksToSteering(world, me, world.tick + unheeded));
}

function ticksOfSameWalk(world: World, me: Creature, stride: number, most: number): number {
  const { groundRoom, lift } = world.creatures;
  if (lift[me] !== 0 || stride + SLACK > world.totals.calmStep[0] || !walksStraight(world, me)) return 0;
  const ahead = lookAheadOf(world, me, stride) + SLACK;
  clearDiscs();
  surveyGround(world, me, ahead + FEW_TICKS * stride);
  const clearOfGround = ((groundRoom[me] - ahead + stride + SLACK) / (stride + SLACK)) | 0;
  if (clearOfGround <= 0) return 0;
  const ticks = Math.max(0, Math.min(most, clearOfGround, ticksClearOfBodies(world, me, stride, ahead)));
  useRoom(world, me, ticks * (stride + SLACK + world.totals.calmStep[0]));
  useGroundRoom(world, me, ticks * (stride + SLACK));
  return ticks;
}

function ticksOfSameFlight(world: World, me: Creature, stride: number, most: number): number {
  const { x, z, climb } = world.creatures;
  const { terrain } = world;
  const reach = radiusOf(world, me) + (FORESIGHT + most) * (strideOfGait(world, me) + SLACK);
  const isInTheOpen =
    roomToEdge(terrain, x[me], z[me]) > reach && terrain.walls.findAlong(x[me], z[me], x[me], z[me], reach) === 0;
  return isInTheOpen && stride === strideOfGait(world, me) && climb[me] === 0 && isCruising(world, me) ? most : 0;
}

/** Until its next beat at most, since it aims afresh then. */
function ticksOfSameStep(world: World, me: Creature, effort: number): number {
  const { x, z, stepX, stepZ, heading, pace } = world.creatures;
  const stride = strideNow(world, me);
  if (pace[me] === 0 || stepX[me] !== eastOf(heading[me], stride) || stepZ[me] !== southOf(heading[me], stride))
    return 0;
  const most = Math.min(
    ticksToBeat(world, me) + 1,
    ticksOfSameFatigue(world, me, effort),
    stepsWithinCell(x[me], stepX[me]),
    stepsWithinCell(z[me], stepZ[me]),
  );
  return hasFlag(world, me, Flag.Flies)
    ? ticksOfSameFlight(world, me, stride, most)
    : ticksOfSameWalk(world, me, stride, most);
}

/** It gives up its bounds, and so need not keep them. */
function ticksOfStanding(world: World, me: Creature, effort: number): number {
  const { pace, stepX, stepZ, lift, climb, posture, bodyRoom } = world.creatures;
  if ((pace[me] | stepX[me] | stepZ[me] | lift[me] | climb[me]) !== 0 || posture[me] !== Posture.OnFoot) return 0;
  bodyRoom[me] = world.listing.roomBeyond[me] = 0;
  return Math.min(MAX_TICKS, ticksOfSameFatigue(world, me, effort));
}

/** Part of `propose`. Returns whether it coasts, from this tick on. */
export function startCoasting(world: World, me: Creature): boolean {
  const { gait, effort, moveIn } = world.creatures;
  if (!isUndisturbed(world, me)) return false;
  const isStanding = gait[me] === Gait.Stand;
  const tiring = isStanding ? -world.settings.standRecovery : effortOf(world, me);
  if (Math.abs(tiring) > MAX_EFFORT) return false;
  effort[me] = tiring;
  moveIn[me] = isStanding ? ticksOfStanding(world, me, tiring) : ticksOfSameStep(world, me, tiring);
  return moveIn[me] > 0;
}
