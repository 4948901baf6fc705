import { scaled } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { MAX_PROP_RADIUS } from '../../../engine/terrain/props.ts';
import { distanceTo, headingToward, isInContact, radiusOf, reachGapBetween } from '../../perception/distances.ts';
import { travel } from '../../routing/travel.ts';
import { Action, Gait, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { taskOf } from '../conditions/orders.ts';
import { concludeWithoutWay } from './conclude.ts';
import { face, intend, stealthy } from './intend.ts';

/** An activity is going to something and then standing at it. What the work brings about is granted between ticks. */

/** Whether it is near enough to its subject, or else to the point of its order, to be at work. */
export function isAtWork(world: World, me: Creature): boolean {
  const { orders, creatures, settings } = world;
  const entry = creatures.orders[me];
  const range =
    creatures.gait[me] === Gait.Stand ? scaled(settings.workRange, settings.hysteresis) : settings.workRange;
  if (orders.subject[entry] !== NOBODY)
    return isInContact(world, me, orders.subject[entry]) && reachGapBetween(world, me, orders.subject[entry]) <= range;
  return distanceTo(world, me, orders.x[entry], orders.z[entry]) <= range + radiusOf(world, me) + MAX_PROP_RADIUS;
}

export function work(world: World, me: Creature, entry: number): Action {
  return workAtGait(world, me, entry, Gait.Run);
}

export function workAtGait(world: World, me: Creature, entry: number, gait: Gait): Action {
  const { orders, creatures } = world;
  const subject = orders.subject[entry];
  if (isAtWork(world, me))
    face(world, me, subject === NOBODY ? creatures.heading[me] : headingToward(world, me, subject));
  else {
    if (!travel(world, me, orders.x[entry], orders.z[entry], stealthy(world, me, gait)))
      return concludeWithoutWay(world, me);
    return intend(world, me, Rule.Activity, Action.Approach, NOBODY);
  }
  return intend(world, me, Rule.Activity, taskOf(world, me).action, NOBODY);
}
