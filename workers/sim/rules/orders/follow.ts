import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { defineOrder } from '../bands/define-order.ts';
import { isLivingOther } from '../bands/subjects.ts';
import { conclude, concludeWithoutWay } from '../decisions/actions/conclude.ts';
import { halt, intend } from '../decisions/actions/intend.ts';
import { keepUpWith } from '../decisions/actions/keep-up.ts';
import { lagsBehind } from '../decisions/conditions/company.ts';
import { isAvatar } from '../game/avatars.ts';
import { distanceTo } from '../perception/distances.ts';
import { Action, Gait, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Outcome } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';

export const follow = defineOrder({
  name: 'follow',
  says: 'Follow',
  key: 'f',
  subject: {
    says: 'someone in the party',
    otherwise: 'lead',
    fits: mayFollow,
  },
  act: followSubject,
});

/** One on a band's side stops following a fellow that leaves it. Only a game can have it follow an avatar. */
function mayFollow(world: World, me: Creature, other: Creature): boolean {
  const { band } = world.creatures;
  return isLivingOther(world, me, other) && (band[me] === NONE || band[other] === band[me] || isAvatar(world, other));
}

/** It is following whether it walks or waits, so that a leader who stops and starts does not make it flip. */
function followSubject(world: World, me: Creature, entry: number): Action {
  const other = world.orders.subject[entry];
  if (other === NOBODY) return conclude(world, me, Outcome.TargetGone);
  const { action, gait, grazeUntil } = world.creatures;
  const isOnItsWay = action[me] === Action.Follow && (gait[me] !== Gait.Stand || world.tick < grazeUntil[me]);
  const x = world.orders.x[entry];
  const z = world.orders.z[entry];
  if (!lagsBehind(world, me, other, distanceTo(world, me, x, z), isOnItsWay))
    return halt(world, me, Rule.Order, Action.Follow);
  if (!keepUpWith(world, me, other, x, z)) return concludeWithoutWay(world, me);
  return intend(world, me, Rule.Order, Action.Follow, NOBODY);
}
