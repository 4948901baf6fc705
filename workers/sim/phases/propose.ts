/**
 * Turns each creature's intent into a step and a heading, steering round what lies ahead.
 * Reads others' places, headings and paces. Writes its own step, strike, flags and safe bounds.
 */

import { angleBetween, eastOf, southOf, TURN, turnBetween } from '../math/angles.ts';
import { NO_OVERLAP, wayOutOfOverlap } from '../space/bodies.ts';
import { clearDiscs, keepElbowRoom } from '../space/discs.ts';
import { surveyGround, useGroundRoom } from '../space/ground.ts';
import { stampHaste } from '../space/haste.ts';
import { useRoom } from '../space/neighbours.ts';
import { freeHeading, isWayClear, NO_WAY, SLACK, survey } from '../space/steering.ts';
import type { Creature } from '../world/creatures.ts';
import { strideOfGait } from '../world/speeds.ts';
import { NOBODY } from '../world/table.ts';
import { Brain, Flag, Gait, Life, Step } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { swerveLimitOf } from './bump.ts';
import { proposeFlight } from './flight.ts';
import { strike } from './strike.ts';
import { turnToward } from './turn.ts';

export function propose(world: World, range: number): void {
  const { life, quarry, striking, flags, gait, aim, stepX, stepZ, step } = world.creatures;
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    if (life[me] !== Life.Alive) continue;
    if (quarry[me] !== NOBODY || striking[me] !== NOBODY) strike(world, me);
    stepX[me] = 0;
    stepZ[me] = 0;
    step[me] = Step.Free;
    if ((flags[me] & Flag.Crowded) !== 0 && easeApart(world, me)) continue;
    if ((flags[me] & Flag.Flies) !== 0) proposeFlight(world, me);
    else if (gait[me] !== Gait.Stand) proposeStep(world, me);
    else {
      turnToward(world, me, aim[me]);
      flags[me] &= ~Flag.Avoiding;
    }
  }
}

function takeStep(world: World, me: Creature, heading: number, stride: number): void {
  const { stepX, stepZ, step, bodyRoom } = world.creatures;
  stepX[me] = eastOf(heading, stride);
  stepZ[me] = southOf(heading, stride);
  useRoom(world, me, stride + SLACK);
  if (bodyRoom[me] < world.totals.fastestStep[0]) step[me] = Step.Close;
  if (stride + SLACK > world.totals.calmStep[0]) stampHaste(world, me);
  useGroundRoom(world, me, stride + SLACK);
}

/** It turns first and goes once facing, which is also why it cannot orbit a goal inside its turning circle. */
function proposeStep(world: World, me: Creature): void {
  const { span, aim, flags, bodyRoom, groundRoom } = world.creatures;
  const { avoidRange, avoidTime, facing } = world.settings;
  const stride = Math.min(strideOfGait(world, me), span[me]);
  const ahead = Math.min(span[me], Math.max(avoidRange, stride * avoidTime, stride));
  if (Math.min(bodyRoom[me], groundRoom[me]) < ahead + SLACK && survey(world, me, ahead)) {
    steerRound(world, me, ahead, stride);
    return;
  }
  flags[me] &= ~Flag.Avoiding;
  const heading = turnToward(world, me, aim[me]);
  if (angleBetween(heading, aim[me]) <= facing) takeStep(world, me, heading, stride);
}

function steerRound(world: World, me: Creature, ahead: number, stride: number): void {
  const { aim, flags, step } = world.creatures;
  const limit = swerveLimitOf(world, me);
  keepElbowRoom(world.creatures.gait[me] === Gait.Walk ? world.settings.elbowRoom : 0);
  let course = freeHeading(world, me, aim[me], limit, ahead, stride);
  keepElbowRoom(0);
  if (course === NO_WAY) course = freeHeading(world, me, aim[me], limit, stride, stride);
  const isBoxedIn = course === NO_WAY;
  if (isBoxedIn) course = aim[me];

  const swerve = turnBetween(aim[me], course);
  if (swerve === 0) flags[me] &= ~Flag.Avoiding;
  else flags[me] = (flags[me] & ~Flag.VeersLeft) | Flag.Avoiding | (swerve < 0 ? Flag.VeersLeft : 0);

  const heading = turnToward(world, me, course);
  if (angleBetween(heading, course) > world.settings.facing) return;
  if (isWayClear(world, me, heading, stride)) takeStep(world, me, heading, stride);
  else if (isBoxedIn) step[me] = Step.Bumped;
}

/** Overlaps come only from being put down too close. Returns whether this creature is in one. */
function easeApart(world: World, me: Creature): boolean {
  const { creatures, settings } = world;
  const way = wayOutOfOverlap(world, me);
  if (way === NO_OVERLAP) {
    if (world.tick - creatures.overlappedAt[me] > settings.crowdedTime) creatures.flags[me] &= ~Flag.Crowded;
    return false;
  }
  creatures.overlappedAt[me] = world.tick;
  turnToward(world, me, creatures.aim[me]);
  if (creatures.brain[me] === Brain.Still) return true;
  clearDiscs();
  surveyGround(world, me, settings.easeStep + SLACK);
  // Pressed against the edge or a shore, it slides along it.
  for (let swing = 0; swing < 8; swing++) {
    const heading = way + (((swing + 1) >> 1) * (swing & 1 ? TURN : -TURN)) / 8;
    if (!isWayClear(world, me, heading, settings.easeStep)) continue;
    takeStep(world, me, heading, settings.easeStep);
    creatures.step[me] = Step.Eased;
    break;
  }
  return true;
}
