import type { Creature } from '../../world/creatures.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { stand } from '../actions/intend.ts';
import { obey } from '../actions/obey.ts';
import { dropActivityAndAttack, work } from '../actions/work.ts';
import { dangerTo, isInDanger } from '../conditions/company.ts';
import { hasActivity, hasOrder, isCamping } from '../conditions/orders.ts';

/** Danger ends an activity, and so brings it out of a shelter. An order goes on. */
export function bandMember(world: World, me: Creature): Action {
  if (isCamping(world, me)) return stand(world, me, Rule.Camp);
  if (hasOrder(world, me)) return obey(world, me);
  if (isInDanger(world, me)) return dropActivityAndAttack(world, me, Rule.Threat, dangerTo(world, me));
  if (hasActivity(world, me)) return work(world, me);
  return stand(world, me, Rule.Idle);
}
