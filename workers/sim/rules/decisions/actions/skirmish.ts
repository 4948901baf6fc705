import { angleBetween, eastOf, HALF_TURN, QUARTER_TURN, southOf } from '../../../engine/math/angles.ts';
import { FOOT, scaled } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { isFriendInTheWay, isShotClear } from '../../combat/line-of-fire.ts';
import { rangeOf } from '../../combat/weapons.ts';
import { isOnItsBeat } from '../../life/calendar.ts';
import { isStraightWayOpen } from '../../movement/ground.ts';
import { distanceBetween, gapBetween, headingToward, radiusOf } from '../../perception/distances.ts';
import { Action, Gait, isFighting, Posture, Role, Weapon } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import { Style } from '../../state/tables/order-codes.ts';
import type { World } from '../../state/world.ts';
import { styleOf } from '../conditions/orders.ts';
import { closeOn } from './close-on.ts';
import { face, moveAlong, NO_END, stealthy } from './intend.ts';

const SIDESTEP = 2 * FOOT;
export const MAX_SIDESTEP = 8 * FOOT;
/** Having begun to sidestep, it goes on until its weapon clears by this much, so that its throws don't clip the corner. */
const CLEARANCE = FOOT;

/** Whether both its eyes and its weapon would have a clear line from `aside` to its right. */
function hasShotFrom(world: World, me: Creature, foe: Creature, aside: number, margin: number): boolean {
  const weapon = aside + radiusOf(world, me);
  if (!isShotClear(world, me, foe, weapon + margin) || !isShotClear(world, me, foe, aside - margin)) return false;
  return (
    !isFriendInTheWay(world, me, foe, weapon - margin) &&
    (margin === 0 || !isFriendInTheWay(world, me, foe, weapon + margin))
  );
}

/** The nearest place to either side that gives a shot, as a distance to the right. Zero if there is none. */
function findShot(world: World, me: Creature, foe: Creature): number {
  const { x, z, aim, action } = world.creatures;
  const right = headingToward(world, me, foe) + QUARTER_TURN;
  // It keeps to the side that it was making for.
  const first = action[me] === Action.Sidestep && angleBetween(aim[me], right) < QUARTER_TURN ? 1 : -1;
  for (let distance = SIDESTEP; distance <= MAX_SIDESTEP; distance += SIDESTEP) {
    for (let side = first, tried = 0; tried < 2; side = -side, tried++) {
      const aside = side * distance;
      if (!hasShotFrom(world, me, foe, aside, CLEARANCE)) continue;
      if (isStraightWayOpen(world, me, x[me] + eastOf(right, aside), z[me] + southOf(right, aside))) return aside;
    }
  }
  return 0;
}

/** It gives ground only for a while after each throw, or a faster foe would never be thrown at. */
function shouldGiveGround(world: World, me: Creature, foe: Creature): boolean {
  const { striking, strikeAt, role, posture } = world.creatures;
  const { crowdedRange, backOffTime } = world.settings;
  const prefersRange = styleOf(world, me) === Style.Missile || (world.creatures.weapons[me] & Weapon.Club) === 0;
  if (!prefersRange || role[me] === Role.Tracker || posture[me] === Posture.UpTree || striking[me] !== NOBODY)
    return false;
  return world.tick - strikeAt[me] < backOffTime && distanceBetween(world, me, foe) < crowdedRange;
}

/** Closes to missile range and holds there, facing its foe. Returns false if it must sidestep for a clear shot. */
export function skirmish(world: World, me: Creature, foe: Creature): boolean {
  const { weapon, gait, action, striking } = world.creatures;
  const range = rangeOf(world, weapon[me]);
  const stand = scaled(range, world.settings.throwDepth);
  const toward = headingToward(world, me, foe);
  const distance = distanceBetween(world, me, foe);
  const isSidestepping = action[me] === Action.Sidestep;
  if (striking[me] !== NOBODY) face(world, me, toward);
  else if (distance > (gait[me] === Gait.Stand || isSidestepping ? range : stand)) closeOn(world, me, foe);
  else if (shouldGiveGround(world, me, foe)) moveAlong(world, me, toward + HALF_TURN, Gait.Run, NO_END);
  else if (hasShotFrom(world, me, foe, 0, 0) && (!isSidestepping || hasShotFrom(world, me, foe, 0, CLEARANCE >> 1)))
    face(world, me, toward);
  else {
    // Shots come and go as it closes in, so it then looks for one only on its beat.
    const isClosingIn = gait[me] !== Gait.Stand && isFighting(action[me]) && !isSidestepping && !isOnItsBeat(world, me);
    const aside = isClosingIn ? 0 : findShot(world, me, foe);
    if (aside !== 0)
      moveAlong(world, me, toward + Math.sign(aside) * QUARTER_TURN, stealthy(world, me, Gait.Walk), Math.abs(aside));
    else if (hasShotFrom(world, me, foe, 0, 0) || gapBetween(world, me, foe) <= world.settings.reach)
      face(world, me, toward);
    else closeOn(world, me, foe);
    return aside === 0;
  }
  return true;
}
