import { attack } from '../decisions/actions/attack.ts';
import { stand } from '../decisions/actions/intend.ts';
import { returnToOwner } from '../decisions/actions/keep-up.ts';
import { obey } from '../decisions/actions/obey.ts';
import { work } from '../decisions/actions/work.ts';
import {
  isBeyondLeash,
  isLeftBehind,
  isOwnerMenaced,
  isTalkedTo,
  menaceToOwner,
} from '../decisions/conditions/company.ts';
import { hasActivity, hasOrder, isCamping } from '../decisions/conditions/orders.ts';
import { type Action, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';

/** Companions, hired warriors, pets and flying pets. */
export function ally(world: World, me: Creature): Action {
  if (isCamping(world, me)) return stand(world, me, Rule.Camp);
  if (isBeyondLeash(world, me)) return returnToOwner(world, me, Rule.Leash);
  if (hasOrder(world, me)) return obey(world, me);
  if (isOwnerMenaced(world, me)) return attack(world, me, Rule.Defend, menaceToOwner(world, me));
  if (hasActivity(world, me)) return work(world, me);
  if (isTalkedTo(world, me)) return stand(world, me, Rule.TalkedTo);
  if (isLeftBehind(world, me)) return returnToOwner(world, me, Rule.Heel);
  return stand(world, me, Rule.Idle);
}
