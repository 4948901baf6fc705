/**
 * Takes the steps that were allowed, and charges for them.
 * Reads and writes only its own rows, and appends to the lists of crossings and intents.
 */

import { angleBetween } from '../math/angles.ts';
import { clamp, lengthOf, TICKS_PER_SECOND } from '../math/units.ts';
import { isHasteNear } from '../space/haste.ts';
import { useRoom } from '../space/neighbours.ts';
import type { Creature } from '../world/creatures.ts';
import { Action, Flag, Gait, Life, Step } from '../world/words.ts';
import { CELL_SHIFT, type World } from '../world/world.ts';
import { findFooting } from './footfall.ts';
import { rot, upkeep } from './upkeep.ts';

export function settle(world: World, range: number): void {
  const { life, beat, heading, nextHeading, stepX, stepZ, step, pace, action, lift, groundRoom } = world.creatures;
  const hasWalls = world.terrain.walls.all.length > 0;
  const fastestStep = world.totals.fastestStep[0];
  const calmStep = world.totals.calmStep[0];
  const beatNow = world.tick % TICKS_PER_SECOND;
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    if (life[me] !== Life.Alive) {
      if (life[me] === Life.Carcass && beat[me] === beatNow) rot(world, me);
      continue;
    }
    heading[me] = nextHeading[me];
    useRoom(world, me, isHasteNear(world, me) ? fastestStep : calmStep);
    if ((stepX[me] | stepZ[me]) !== 0 && step[me] < Step.Halted) {
      move(world, me);
      tire(world, me, step[me] === Step.Eased ? 0 : effortOf(world, me));
    } else {
      pace[me] = 0;
      tire(world, me, -world.settings.standRecovery);
    }
    // With room to every wall, it is on the ground or on its way down.
    if (hasWalls && ((pace[me] > 0 && groundRoom[me] <= 0) || lift[me] > 0)) findFooting(world, me);
    if (action[me] === Action.Recover) countRecovery(world, me);
    if (beat[me] === beatNow) upkeep(world, me);
  }
}

function move(world: World, me: Creature): void {
  const { x, z, stepX, stepZ, pace } = world.creatures;
  const toX = x[me] + stepX[me];
  const toZ = z[me] + stepZ[me];
  if (((toX ^ x[me]) | (toZ ^ z[me])) >> CELL_SHIFT !== 0) {
    world.lists.crossings[Atomics.add(world.totals.crossings, 0, 1)] = me;
  }
  x[me] = toX;
  z[me] = toZ;
  pace[me] = lengthOf(stepX[me], stepZ[me]);
}

function effortOf(world: World, me: Creature): number {
  const gait = world.creatures.gait[me];
  const { walkFatigue, runFatigue, sprintFatigue } = world.settings;
  return gait === Gait.Sprint ? sprintFatigue : gait === Gait.Run ? runFatigue : walkFatigue;
}

const FATIGUE_FLAGS = Flag.Resting | Flag.Winded | Flag.Tired | Flag.GaveUp;

function tire(world: World, me: Creature, effort: number): void {
  const { fatigue, flags } = world.creatures;
  const { maxFatigue, tiredFatigue, freshFatigue } = world.settings;
  const level = clamp(fatigue[me] + effort, 0, maxFatigue);
  fatigue[me] = level;
  if (level >= Math.min(tiredFatigue, freshFatigue, maxFatigue) || (flags[me] & FATIGUE_FLAGS) !== 0)
    feelFatigue(world, me);
}

/** Each flag is raised at one level and lowered at a lower one. */
export function feelFatigue(world: World, me: Creature): void {
  const { settings, creatures } = world;
  const level = creatures.fatigue[me];
  let flags = creatures.flags[me];
  if (level < settings.restedFatigue) flags &= ~Flag.Resting;
  if (level < settings.freshAgainFatigue) flags &= ~Flag.Winded;
  if (level < settings.refreshedFatigue) flags &= ~(Flag.Tired | Flag.GaveUp);
  if (level >= settings.maxFatigue) flags |= Flag.Resting;
  if (level >= settings.freshFatigue) flags |= Flag.Winded | Flag.GaveUp;
  if (level >= settings.tiredFatigue) flags |= Flag.Tired;
  creatures.flags[me] = flags;
}

/** Only ticks of going count, not those of turning. Being stopped short counts too, so that recovery always ends. */
function countRecovery(world: World, me: Creature): void {
  const { heading, recoverHeading, recoverLeft, flags, pace } = world.creatures;
  if (pace[me] === 0 && angleBetween(heading[me], recoverHeading[me]) > world.settings.facing) {
    if ((flags[me] & Flag.Avoiding) === 0) return;
  }
  if (--recoverLeft[me] === 0) flags[me] &= ~Flag.Recovering;
}
