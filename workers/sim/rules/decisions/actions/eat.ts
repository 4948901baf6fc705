import { scaled } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { distanceBetween, headingToward, spanBetween } from '../../perception/distances.ts';
import { Action, Gait, Posture, type Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { travelTo } from './close-on.ts';
import { easyGait, face, intend, moveAlong } from './intend.ts';

/** Walks well inside eating range, so that it is seen at the carcass, but stays put if a packmate is in the way. */
export function eat(world: World, me: Creature, rule: Rule): Action {
  const { meal, gait, pace } = world.creatures;
  const { eatRange, hysteresis } = world.settings;
  const distance = spanBetween(world, me, meal[me]);
  const toward = headingToward(world, me, meal[me]);
  if (distanceBetween(world, me, meal[me]) > eatRange && travelTo(world, me, meal[me], Gait.Walk))
    return intend(world, me, rule, Action.Eat, meal[me]);
  const isWalkingUp = gait[me] !== Gait.Stand && pace[me] > 0 && scaled(distance, hysteresis) > eatRange >> 1;
  if (distance > eatRange || isWalkingUp) moveAlong(world, me, toward, easyGait(world, me), distance - (eatRange >> 2));
  else face(world, me, toward);
  const isLanding = gait[me] === Gait.Stand && world.creatures.posture[me] === Posture.Airborne;
  return isLanding ? intend(world, me, rule, Action.Land, NOBODY) : intend(world, me, rule, Action.Eat, meal[me]);
}
