import { headingOf } from '../../engine/math/angles.ts';
import { lengthOf, scaled } from '../../engine/math/units.ts';
import type { Settings } from '../state/settings.ts';
import { Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { areAtPeace } from './sides.ts';

export function radiusOf(world: World, me: Creature): number {
  return world.species.radius[world.creatures.species[me]];
}

/** How far apart two bodies are, seen from above. Negative when they overlap. */
export function gapBetween(world: World, me: Creature, other: Creature): number {
  return spanBetween(world, me, other) - radiusOf(world, me) - radiusOf(world, other);
}

/** The gap that a strike must cross. */
export function reachGapBetween(world: World, me: Creature, other: Creature): number {
  return distanceBetween(world, me, other) - radiusOf(world, me) - radiusOf(world, other);
}

/** Seen from above. */
export function spanBetween(world: World, me: Creature, other: Creature): number {
  const { x, z } = world.creatures;
  return lengthOf(x[other] - x[me], z[other] - z[me]);
}

/** Counts height above the ground, so that a flier overhead is not close, but not the slope of the ground itself. */
export function distanceBetween(world: World, me: Creature, other: Creature): number {
  const { x, z, lift } = world.creatures;
  const dx = x[other] - x[me];
  const dy = lift[other] - lift[me];
  const dz = z[other] - z[me];
  return Math.sqrt(dx * dx + dy * dy + dz * dz) | 0;
}

export function headingToward(world: World, me: Creature, other: Creature): number {
  const { x, z } = world.creatures;
  return headingOf(x[other] - x[me], z[other] - z[me]);
}

export function distanceTo(world: World, me: Creature, x: number, z: number): number {
  return lengthOf(x - world.creatures.x[me], z - world.creatures.z[me]);
}

/** How near its centre may come to another's. One that is making no headway squeezes past its friends. */
export function touchingDistance(world: World, me: Creature, other: Creature): number {
  const touching = radiusOf(world, me) + radiusOf(world, other);
  const squeezes = (world.creatures.flags[me] & Flag.Squeezing) !== 0 && areAtPeace(world, me, other);
  return squeezes ? scaled(touching, world.settings.squeeze) : touching;
}

/** Ties go to the lower id, so the order in which candidates come does not matter. */
export function isCloser(world: World, other: Creature, distance: number, best: Creature, bestDistance: number) {
  const { id } = world.creatures;
  return distance < bestDistance || (distance === bestDistance && id[other] < id[best]);
}

/** As `spanBetween(...) > span`, without waiting for a square root. */
export function isFartherThan(world: World, me: Creature, other: Creature, span: number): boolean {
  const { x, z } = world.creatures;
  const dx = x[other] - x[me];
  const dz = z[other] - z[me];
  return dx * dx + dz * dz >= (span + 1) * (span + 1);
}

/** Within a tick, a creature knows nothing of another that is farther off than this but its id and last known place. */
export function contactRangeOf({ contactRange, sightRange, trackHoldRange }: Settings): number {
  return Math.max(contactRange, sightRange, trackHoldRange);
}

export function isInContact(world: World, me: Creature, other: Creature): boolean {
  return !isFartherThan(world, me, other, contactRangeOf(world.settings));
}

export function knownPaceOf(world: World, me: Creature, other: Creature): number {
  return isInContact(world, me, other) ? world.creatures.pace[other] : 0;
}
