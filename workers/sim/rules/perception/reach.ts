import { eastOf, southOf } from '../../engine/math/angles.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { Posture } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { gapBetween, headingToward, radiusOf, reachGapBetween } from './distances.ts';
import { flies } from './sides.ts';

/** Whether a creature could get at another by going straight for it. */

function strikeRangeOf(world: World, me: Creature, other: Creature): number {
  return radiusOf(world, me) + radiusOf(world, other) + world.settings.reach;
}

/** In the air or up a tree, above a walker's reach. */
export function isTooHigh(world: World, me: Creature, other: Creature): boolean {
  const { posture, lift } = world.creatures;
  return (
    posture[other] !== Posture.OnFoot && !flies(world, me) && lift[other] - lift[me] > strikeRangeOf(world, me, other)
  );
}

/** The way need only lead to within reach, since the other may stand where this one does not fit. */
export function isWayOpenTo(world: World, me: Creature, other: Creature): boolean {
  const { x, z, lift } = world.creatures;
  if (flies(world, me)) return true;
  if (isTooHigh(world, me, other)) return false;
  if (reachGapBetween(world, me, other) <= world.settings.reach) return true;
  if (lift[other] - lift[me] > world.settings.stepHeight) return isStraightWayOpen(world, me, x[other], z[other]);
  const toward = headingToward(world, me, other);
  const length = Math.max(0, gapBetween(world, me, other) - (world.settings.reach >> 1));
  return isStraightWayOpen(world, me, x[me] + eastOf(toward, length), z[me] + southOf(toward, length));
}
