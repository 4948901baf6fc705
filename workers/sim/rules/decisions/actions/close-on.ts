import { angleBetween, QUARTER_TURN } from '../../../engine/math/angles.ts';
import { FOOT } from '../../../engine/math/units.ts';
import { NONE } from '../../../engine/tables/table.ts';
import { SLACK } from '../../movement/steering.ts';
import { gapBetween, headingToward } from '../../perception/distances.ts';
import { isTooHigh, isWayOpenTo } from '../../perception/reach.ts';
import { flies } from '../../perception/sides.ts';
import { isAtRouteEnd, travel } from '../../routing/travel.ts';
import type { Gait } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { face, moveAlong, stealthy, topGait } from './intend.ts';

/** Nearer than this it goes straight in, if nothing lies between. */
const IN_THE_MELEE = 10 * FOOT;

/** Makes for `other` by the planner. Returns false if it has no use for that, or there is no route, and so should go straight. */
export function travelTo(world: World, me: Creature, other: Creature, gait: Gait): boolean {
  const { x, z, route } = world.creatures;
  if (route[me] === NONE || flies(world, me)) return false;
  if (gapBetween(world, me, other) <= IN_THE_MELEE && (isTooHigh(world, me, other) || isWayOpenTo(world, me, other)))
    return false;
  if (!travel(world, me, x[other], z[other], gait)) return false;
  if (isAtRouteEnd(world, me)) face(world, me, headingToward(world, me, other));
  return true;
}

/** Runs at `foe`, until they touch. */
export function closeOn(world: World, me: Creature, foe: Creature): void {
  const { pace, heading, span } = world.creatures;
  const toward = headingToward(world, me, foe);
  const gap = gapBetween(world, me, foe) - SLACK;
  const gait = stealthy(world, me, topGait(world, me));
  const isReceding = pace[foe] > 0 && angleBetween(heading[foe], toward) < QUARTER_TURN;
  if (travelTo(world, me, foe, gait)) span[me] = Math.min(span[me], Math.max(gap, world.settings.reach));
  else if (gap <= world.settings.arrivalRange) face(world, me, toward);
  // Two that charge each other each take half the gap, or both steps would be refused.
  else moveAlong(world, me, toward, gait, isReceding ? gap : gap >> 1);
}
