import { addToBlock, countDownBlock } from '../../engine/jobs/vectors.ts';
import { eastOf, southOf } from '../../engine/math/angles.ts';
import { FAR, lengthOf, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { clearDiscs, hasDiscs, keepElbowRoom, missesDiscs } from '../../engine/space/discs.ts';
import { foundRows } from '../../engine/space/nearby.ts';
import { CELL_SHIFT } from '../../engine/space/space.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import { MAX_PROP_HEIGHT } from '../../engine/terrain/props.ts';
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
 * pass it over. The whole stretch is subtracted from its safe bounds at the start.
 */

/** What `moveIn` and `effort` hold. */
const MAX_TICKS = 0xff;
const MAX_EFFORT = 0x7fff;
/** A stretch is subtracted from the safe bounds at its start, and a turn wastes the rest of it. */
const LONGEST_STRETCH = 2 * TICKS_PER_SECOND;
const CELL_MASK = (1 << CELL_SHIFT) - 1;
/** A new search for neighbours is better than a stretch that is shorter than this. */
const FEW_TICKS = 6;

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

/** Whether nothing but its aim, its gait and what lies ahead go into its move. */
function isUndisturbed(world: World, me: Creature): boolean {
  const { heading, nextHeading, quarry, striking, step, flags, nearFastMover } = world.creatures;
  const busy = (flags[me] & (Flag.Balked | Flag.Crowded | Flag.Falling)) | ~(quarry[me] & striking[me]);
  const isTurning = heading[me] ^ nextHeading[me];
  return (isTurning | busy | step[me] | nearFastMover[me]) === 0 && world.creatures.action[me] !== Action.Recover;
}

function stepsWithinCell(position: number, step: number): number {
  const room = (step < 0 ? position : ~position) & CELL_MASK;
  return room > LONGEST_STRETCH * Math.abs(step) ? LONGEST_STRETCH : (room / Math.max(1, Math.abs(step))) | 0;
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
  // It has steered for this tick already. One on a detour steers at each look, to see whether it can turn back.
  const unheeded = hasFlag(world, me, Flag.Avoiding) ? 1 : Math.ceil(Math.max(1, toSteer)) | 0;
  return Math.min(toTouch | 0, unheeded + ticksToSteering(world, me, world.tick + unheeded));
}

/** For how many ticks no tree, rock, wall or bad footing can be in its way. */
function ticksClearOfGround(world: World, me: Creature, stride: number, ahead: number): number {
  const { groundRoom, heading } = world.creatures;
  const reach = ahead + TICKS_PER_SECOND * (stride + SLACK);
  clearDiscs();
  const isNearWallOrBadFooting = groundRoom[me] < ahead + FEW_TICKS * stride && surveyGround(world, me, reach);
  const allRound = ((groundRoom[me] - ahead + stride + SLACK) / (stride + SLACK)) | 0;
  if (isNearWallOrBadFooting || !hasDiscs()) return allRound;
  // Props stay where they are, so it can pass close by one. Rounding takes it a unit off its line in a step at most.
  keepElbowRoom(world.settings.elbowRoom + TICKS_PER_SECOND + SLACK);
  const passes = missesDiscs(heading[me], reach);
  keepElbowRoom(0);
  return passes ? TICKS_PER_SECOND : allRound;
}

function ticksOfSameWalk(world: World, me: Creature, stride: number, most: number): number {
  const ahead = lookAheadOf(world, me, stride) + SLACK;
  const clearOfGround = Math.min(most, ticksClearOfGround(world, me, stride, ahead));
  const ticks =
    clearOfGround <= 0 ? 0 : Math.max(0, Math.min(clearOfGround, ticksClearOfBodies(world, me, stride, ahead)));
  // The surveys may have renewed the bounds since the first step was subtracted, so it is subtracted again.
  useRoom(world, me, Math.max(1, ticks) * (stride + SLACK) + ticks * world.totals.calmStep[0]);
  useGroundRoom(world, me, Math.max(1, ticks) * (stride + SLACK));
  return ticks;
}

/** Until its next beat at most, since its span changes then. */
function ticksOfSameFlight(world: World, me: Creature): number {
  const { x, z, climb } = world.creatures;
  const { terrain } = world;
  const stride = strideNow(world, me);
  if (!repeatsStep(world, me, stride) || world.creatures.lift[me] < MAX_PROP_HEIGHT) return 0;
  const most = Math.min(ticksToBeat(world, me) + 1, beginStretch(world, me, effortOf(world, me)));
  const reach = radiusOf(world, me) + (FORESIGHT + most) * (strideOfGait(world, me) + SLACK);
  const isInTheOpen =
    roomToEdge(terrain, x[me], z[me]) > reach && terrain.walls.findAlong(x[me], z[me], x[me], z[me], reach) === 0;
  return isInTheOpen && stride === strideOfGait(world, me) && climb[me] === 0 && isCruising(world, me) ? most : 0;
}

/** Whether the step that it last proposed is a full one straight ahead, and as long as its last. */
function repeatsStep(world: World, me: Creature, stride: number): boolean {
  const { stepX, stepZ, heading, pace } = world.creatures;
  const isFull = stepX[me] === eastOf(heading[me], stride) && stepZ[me] === southOf(heading[me], stride);
  return isFull && pace[me] > 0 && pace[me] === lengthOf(stepX[me], stepZ[me]);
}

/** Sets the effort of a stretch, and returns how long its fatigue and its index cell let it be. */
function beginStretch(world: World, me: Creature, effort: number): number {
  const { x, z, stepX, stepZ } = world.creatures;
  if (Math.abs(effort) > MAX_EFFORT) return 0;
  world.creatures.effort[me] = effort;
  const ticks = Math.min(MAX_TICKS, ticksOfSameFatigue(world, me, effort));
  if ((stepX[me] | stepZ[me]) === 0) return ticks;
  return Math.min(ticks, stepsWithinCell(x[me], stepX[me]), stepsWithinCell(z[me], stepZ[me]));
}

/** It gives up its bounds, and so need not keep them. */
function ticksOfStanding(world: World, me: Creature): number {
  const { pace, stepX, stepZ, lift, climb, posture, bodyRoom } = world.creatures;
  if ((pace[me] | stepX[me] | stepZ[me] | lift[me] | climb[me]) !== 0 || posture[me] !== Posture.OnFoot) return 0;
  bodyRoom[me] = world.listing.roomBeyond[me] = 0;
  return beginStretch(world, me, -world.settings.standRecovery);
}

/** For one that stands or flies, before it proposes a move. Returns whether it coasts, from this tick on. */
export function startCoasting(world: World, me: Creature): boolean {
  const { gait, heading, aim, moveIn } = world.creatures;
  if (heading[me] !== aim[me] || hasFlag(world, me, DETOUR) || !isUndisturbed(world, me)) return false;
  if (gait[me] === Gait.Stand) moveIn[me] = ticksOfStanding(world, me);
  else if (hasFlag(world, me, Flag.Flies)) moveIn[me] = ticksOfSameFlight(world, me);
  return moveIn[me] > 0;
}

/** For a walker that has just proposed its step. If it coasts, that step is the first of the stretch. */
export function startCoastingOnFoot(world: World, me: Creature): void {
  const stride = strideNow(world, me);
  const isCalm = world.creatures.lift[me] === 0 && stride + SLACK <= world.totals.calmStep[0];
  if (!isCalm || !isUndisturbed(world, me) || !walksStraight(world, me) || !repeatsStep(world, me, stride)) return;
  world.creatures.moveIn[me] = ticksOfSameWalk(world, me, stride, beginStretch(world, me, effortOf(world, me)));
}
