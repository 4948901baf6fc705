import { FOOT } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { radiusOf } from '../../perception/distances.ts';
import { isMakingWay } from '../../perception/passers.ts';
import { Action, Gait, type Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { isSo } from '../why.ts';
import { intend, keepStill, moveAlong, stealthy } from './intend.ts';

/** It goes on for this long after it was last in the way, and then waits. */
const FOLLOW_THROUGH = 3;

export function mustMakeWay(world: World, me: Creature): boolean {
  return isSo('a friend needs to get by', isMakingWay(world, me));
}

export function makeWay(world: World, me: Creature, rule: Rule): Action {
  const { makeWayUntil, makeWayHeading } = world.creatures;
  const isClear = world.tick - (makeWayUntil[me] - world.settings.makeWayTime) > FOLLOW_THROUGH;
  if (isClear) keepStill(world, me);
  else moveAlong(world, me, makeWayHeading[me], stealthy(world, me, Gait.Run), radiusOf(world, me) + FOOT);
  return intend(world, me, rule, Action.MakeWay, NOBODY);
}
