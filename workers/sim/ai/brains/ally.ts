import type { Creature } from '../../world/creatures.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { attack } from '../actions/attack.ts';
import { stand } from '../actions/intend.ts';
import { returnToOwner } from '../actions/keep-up.ts';
import { obey } from '../actions/obey.ts';
import { work } from '../actions/work.ts';
import { isBeyondLeash, isLeftBehind, isOwnerMenaced, isTalkedTo, menaceToOwner } from '../conditions/company.ts';
import { hasActivity, hasOrder, isCamping } from '../conditions/orders.ts';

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
