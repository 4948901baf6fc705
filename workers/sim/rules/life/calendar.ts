import { TICKS_PER_SECOND, WHOLE } from '../../engine/math/units.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

export const SEASON_NAMES = ['spring', 'summer', 'autumn', 'winter'] as const;

export const DEFAULT_YEAR = 3600 * TICKS_PER_SECOND;

/** In ticks. */
export function yearOf(world: World): number {
  return world.plan.ecology?.year ?? DEFAULT_YEAR;
}

/** A place in SEASON_NAMES. Every world begins with spring. */
export function seasonAt(world: World, tick: number): number {
  const year = yearOf(world);
  return (((tick % year) * SEASON_NAMES.length) / year) | 0;
}

export function seasonOf(world: World): number {
  return seasonAt(world, world.tick);
}

/** Spring and summer, when the young are born and herds go their species' way. */
export function isWarmHalf(world: World): boolean {
  return seasonOf(world) < 2;
}

/** Ticks, from thousandths of a year. */
export function ticksOfYears(world: World, years: number): number {
  return Math.floor((years * yearOf(world)) / WHOLE);
}

/** The time between one creature's turns in `live`: whole seconds, since each comes on its beat. */
export function lifeTicks(world: World): number {
  return world.settings.lifePeriod - (world.settings.lifePeriod % TICKS_PER_SECOND);
}

/** True once a second, on a tick that differs from one creature to the next. */
export function isOnItsBeat(world: World, me: Creature): boolean {
  return world.creatures.beat[me] === world.tick % TICKS_PER_SECOND;
}

/** Zero on its beat. */
export function ticksToBeat(world: World, me: Creature): number {
  const ticks = world.creatures.beat[me] - (world.tick % TICKS_PER_SECOND);
  return ticks < 0 ? ticks + TICKS_PER_SECOND : ticks;
}
