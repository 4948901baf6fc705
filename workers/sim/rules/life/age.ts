import { below, mix } from '../../engine/math/random.ts';
import { scaled, WHOLE } from '../../engine/math/units.ts';
import { Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { ticksOfYears } from './calendar.ts';

export function isYoung(world: World, me: Creature): boolean {
  return (world.creatures.flags[me] & Flag.Young) !== 0;
}

/** A figure of its species, as it applies to one of its age. */
export function forItsAge(world: World, me: Creature, figure: number): number {
  return isYoung(world, me) ? Math.max(1, scaled(figure, world.settings.youngSize)) : figure;
}

/** Its hit points when unhurt. */
export function wholeHitPoints(world: World, me: Creature): number {
  return forItsAge(world, me, world.species.hitPoints[world.creatures.species[me]]);
}

export function ageOf(world: World, me: Creature): number {
  return world.tick - world.creatures.bornAt[me];
}

export function grownAgeOf(world: World, species: number): number {
  return ticksOfYears(world, world.species.grownAt[species]);
}

/** Each has its own, or those of one spring would all die in another. */
export function lifespanOf(world: World, me: Creature): number {
  const { lifespanSpread } = world.settings;
  const luck = below(mix(world.creatures.idHash[me], world.seedHash), 2 * lifespanSpread + 1) - lifespanSpread;
  return ticksOfYears(world, scaled(world.species.lifespan[world.creatures.species[me]], WHOLE + luck));
}

/** Its health stays the same share of its whole. */
export function setYoung(world: World, me: Creature, young: boolean): void {
  const { flags, hitPoints } = world.creatures;
  const before = wholeHitPoints(world, me);
  flags[me] = young ? flags[me] | Flag.Young : flags[me] & ~Flag.Young;
  hitPoints[me] = Math.ceil((hitPoints[me] * wholeHitPoints(world, me)) / before);
}

export function setAge(world: World, me: Creature, age: number): void {
  // The longest lives in the longest years begin before the earliest tick that the column holds.
  world.creatures.bornAt[me] = Math.max(-0x8000_0000, world.tick - age);
  setYoung(world, me, age < grownAgeOf(world, world.creatures.species[me]));
}
