/** Part of `settle`. Writes its own fatigue, and the flags that follow from it. */

import { clamp, FAR } from '../../engine/math/units.ts';
import { wakeToThink } from '../state/due.ts';
import { Flag, Gait } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { strideOf } from './speeds.ts';
import { SLACK } from './steering.ts';

export function effortOf(world: World, me: Creature): number {
  const { gait, pace, species } = world.creatures;
  const { walkFatigue, runFatigue, sprintFatigue } = world.settings;
  if (gait[me] !== Gait.Matched)
    return gait[me] === Gait.Sprint ? sprintFatigue : gait[me] === Gait.Run ? runFatigue : walkFatigue;
  if (pace[me] > strideOf(world, species[me], Gait.Run) + SLACK) return sprintFatigue;
  return pace[me] > world.species.walk[species[me]] + SLACK ? runFatigue : walkFatigue;
}

const FATIGUE_FLAGS = Flag.Resting | Flag.Winded | Flag.Tired | Flag.GaveUp;

export function tire(world: World, me: Creature, effort: number): void {
  const { fatigue, flags } = world.creatures;
  const { maxFatigue, tiredFatigue, freshFatigue } = world.settings;
  const level = clamp(fatigue[me] + effort, 0, maxFatigue);
  fatigue[me] = level;
  if (level >= Math.min(tiredFatigue, freshFatigue, maxFatigue) || (flags[me] & FATIGUE_FLAGS) !== 0)
    updateFatigueFlags(world, me);
}

/** Each flag is raised at one level and lowered at a lower one. */
export function updateFatigueFlags(world: World, me: Creature): void {
  const { settings, creatures } = world;
  const level = creatures.fatigue[me];
  let flags = creatures.flags[me];
  if (level < settings.restedFatigue) flags &= ~Flag.Resting;
  if (level < settings.freshAgainFatigue) flags &= ~Flag.Winded;
  if (level < settings.refreshedFatigue) flags &= ~(Flag.Tired | Flag.GaveUp);
  if (level >= settings.maxFatigue) flags |= Flag.Resting;
  if (level >= settings.freshFatigue) flags |= Flag.Winded | Flag.GaveUp;
  if (level >= settings.tiredFatigue) flags |= Flag.Tired;
  if (flags !== creatures.flags[me]) wakeToThink(world, me);
  creatures.flags[me] = flags;
}

/** How far `level` can go in that direction without passing `threshold`. */
function roomBefore(threshold: number, level: number, isRising: boolean): number {
  if (isRising) return level < threshold ? threshold - 1 - level : FAR;
  return level >= threshold ? level - threshold : FAR;
}

/** How many more ticks of that effort leave its flags as they are. */
export function ticksOfSameFatigue(world: World, me: Creature, effort: number): number {
  const { settings } = world;
  const level = world.creatures.fatigue[me];
  const isRising = effort > 0;
  const room = Math.min(
    roomBefore(settings.refreshedFatigue, level, isRising),
    roomBefore(settings.tiredFatigue, level, isRising),
    roomBefore(settings.freshAgainFatigue, level, isRising),
    roomBefore(settings.freshFatigue, level, isRising),
    roomBefore(settings.restedFatigue, level, isRising),
    isRising ? Math.max(0, settings.maxFatigue - 1 - level) : roomBefore(settings.maxFatigue, level, false),
  );
  return (room / Math.max(1, Math.abs(effort))) | 0;
}
