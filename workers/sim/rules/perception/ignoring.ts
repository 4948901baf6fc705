import { scaled } from '../../engine/math/units.ts';
import { isMissile, missileOf, rangeOf } from '../combat/weapons.ts';
import { Action, Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { distanceBetween } from './distances.ts';
import { isWayOpenTo } from './reach.ts';
import { flies, hasFlag, isAlive, traitsOf } from './sides.ts';
/** Whom a creature leaves be, though it could pick them: what it has given up on, and foes that are beaten. */

/** One place in memory would have it go to and fro between two lures, so a second failure covers all of that sort. */
export function startIgnoring(world: World, me: Creature, other: Creature, foundNoWay: boolean): void {
  const { ignored, ignoreUntil, ignoreRange, idHash, flags } = world.creatures;
  const isSecond = world.tick < ignoreUntil[me];
  flags[me] &= ~(Flag.FoundNoWay | Flag.IgnoresAll);
  flags[me] |= (foundNoWay ? Flag.FoundNoWay : 0) | (isSecond ? Flag.IgnoresAll : 0);
  ignored[me] = idHash[other];
  ignoreUntil[me] = world.tick + world.settings.ignoreTime;
  ignoreRange[me] = distanceBetween(world, me, other) >> 1;
}

/** It takes an interest again in one that comes much nearer, or to which the way has opened. */
export function hasGivenUpOn(world: World, me: Creature, other: Creature): boolean {
  const { ignored, ignoreUntil, ignoreRange, idHash } = world.creatures;
  if (world.tick >= ignoreUntil[me]) return false;
  const distance = distanceBetween(world, me, other);
  if (idHash[other] !== ignored[me]) {
    const missile = missileOf(world, me);
    const canThrow = isMissile(missile) && isAlive(world, other) && distance <= rangeOf(world, missile);
    if (canThrow || !hasFlag(world, me, Flag.IgnoresAll)) return false;
  }
  if (!hasFlag(world, me, Flag.FoundNoWay)) return distance > ignoreRange[me];
  return !isWayOpenTo(world, me, other) && !(isMissile(missileOf(world, me)) && distance <= ignoreRange[me]);
}

/** With no more than that share of a grown one's hit points, which takes in both the young and the hurt. */
export function isWeakerThan(world: World, other: Creature, share: number): boolean {
  const { hitPoints, species } = world.creatures;
  return hitPoints[other] <= scaled(world.species.hitPoints[species[other]], share);
}

/** The farthest from which it would go on attacking a target. Beyond this it keeps an eye on a beaten foe, as on any other. */
export function sparingRangeOf(world: World, me: Creature): number {
  const { standGroundRange, passRange, hysteresis } = world.settings;
  return scaled(standGroundRange + (flies(world, me) ? 2 * passRange : 0), hysteresis);
}

/** An animal that stands its ground only wants to be left alone, so it spares a beaten foe that is running away. */
export function spares(world: World, me: Creature, other: Creature): boolean {
  return (
    traitsOf(world, me).meetsThreat === 'fight' &&
    isWeakerThan(world, other, world.settings.halfDeadHealth) &&
    (world.creatures.action[other] === Action.Flee || world.creatures.action[other] === Action.Recover) &&
    distanceBetween(world, me, other) <= sparingRangeOf(world, me)
  );
}

/** A shy animal must still see what it has given up on, to flee from it. */
export function ignores(world: World, me: Creature, other: Creature): boolean {
  return spares(world, me, other) || (hasGivenUpOn(world, me, other) && traitsOf(world, me).meetsThreat !== 'flee');
}
