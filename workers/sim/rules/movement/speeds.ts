import { scaled, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { Gait } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** The length of a full step. */
export function strideOf(world: World, species: number, gait: Gait): number {
  const walk = world.species.walk[species];
  if (gait === Gait.Walk) return walk;
  const { runSpeed, sprintSpeed, sneakSpeed } = world.settings;
  return scaled(
    walk,
    gait === Gait.Run ? runSpeed : gait === Gait.Sprint ? sprintSpeed : gait === Gait.Sneak ? sneakSpeed : 0,
  );
}

export function strideOfGait(world: World, me: Creature): number {
  const { gait, species, matchedPace } = world.creatures;
  return gait[me] === Gait.Matched ? matchedPace[me] : strideOf(world, species[me], gait[me]);
}

/** How much faster a falling thing goes each tick. */
export function gravityOf(world: World): number {
  return Math.ceil(world.settings.gravity / (TICKS_PER_SECOND * TICKS_PER_SECOND));
}

/** The length of its next step, if nothing is in the way. */
export function strideNow(world: World, me: Creature): number {
  return Math.min(strideOfGait(world, me), world.creatures.span[me]);
}
