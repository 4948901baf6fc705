import { addToBlock, countDownBlock } from '../../engine/jobs/vectors.ts';
import { CELL_SHIFT } from '../../engine/space/space.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { ticksToBeat } from '../life/calendar.ts';
import { hasFlag } from '../perception/sides.ts';
import { Action, Flag, Gait, Posture, Step } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { effortOf, ticksOfSameFatigue } from './fatigue.ts';
import { useGroundRoom } from './ground.ts';
import { useRoom } from './neighbours.ts';
import { SLACK } from './steering.ts';
import { DETOUR, lookAheadOf, strideNow, ticksToSteering } from './walk.ts';

/**
 * A shortcut. A creature that is sure to repeat its last step coasts: one vector pass moves and tires it, and the phases
 * pass it over. It pays for the whole stretch out of its safe bounds at the start.
 */

/** What `moveIn` and `effort` hold. */
const MAX_TICKS = 0xff;
const MAX_EFFORT = 0x7fff;
const CELL_MASK = (1 << CELL_SHIFT) - 1;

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

/** Whether nothing but its aim and its gait went into this tick's move. */
function isUndisturbed(world: World, me: Creature): boolean {
  const { heading, aim, quarry, striking, step, posture, lift, action } = world.creatures;
  return (
    heading[me] === aim[me] &&
    !hasFlag(world, me, DETOUR | Flag.Crowded | Flag.Falling) &&
    step[me] === Step.Free &&
    (quarry[me] & striking[me]) === NOBODY &&
    posture[me] === Posture.OnFoot &&
    lift[me] === 0 &&
    action[me] !== Action.Recover
  );
}

function stepsWithinCell(position: number, step: number): number {
  const room = step < 0 ? position & CELL_MASK : ~position & CELL_MASK;
  return (room / Math.max(1, Math.abs(step))) | 0;
}

/** Until the tick after its next beat at most, since it will have aimed afresh then. */
function ticksOfSameStep(world: World, me: Creature, stride: number): number {
  const { x, z, stepX, stepZ, bodyRoom, groundRoom } = world.creatures;
  const ahead = lookAheadOf(world, me, stride) + SLACK;
  const closing = stride + SLACK + world.totals.calmStep[0];
  const clearOfBodies = Math.max(0, ((bodyRoom[me] - ahead + closing) / closing) | 0);
  return Math.min(
    ticksToBeat(world, me),
    (bodyRoom[me] / closing) | 0,
    clearOfBodies + ticksToSteering(world, me, world.tick + 1 + clearOfBodies),
    ((groundRoom[me] - ahead + stride + SLACK) / (stride + SLACK)) | 0,
    stepsWithinCell(x[me], stepX[me]),
    stepsWithinCell(z[me], stepZ[me]),
  );
}

/** Part of `settle`. */
export function startCoasting(world: World, me: Creature): void {
  const { gait, pace, effort, moveIn, nearFastMover, bodyRoom } = world.creatures;
  if (!isUndisturbed(world, me)) return;
  const isStanding = gait[me] === Gait.Stand;
  const stride = strideNow(world, me);
  const tiring = isStanding ? -world.settings.standRecovery : effortOf(world, me);
  if (Math.abs(tiring) > MAX_EFFORT) return;
  if (!isStanding && (pace[me] === 0 || nearFastMover[me] === 1 || stride + SLACK > world.totals.calmStep[0])) return;
  const most = isStanding ? MAX_TICKS : ticksOfSameStep(world, me, stride);
  if (most <= 0) return;
  const ticks = Math.min(most, ticksOfSameFatigue(world, me, tiring));
  moveIn[me] = ticks;
  effort[me] = tiring;
  if (isStanding) bodyRoom[me] = world.listing.roomBeyond[me] = 0;
  else {
    useRoom(world, me, ticks * (stride + SLACK + world.totals.calmStep[0]));
    useGroundRoom(world, me, ticks * (stride + SLACK));
  }
}
