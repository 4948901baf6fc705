import { stand } from '../decisions/actions/intend.ts';
import { obey } from '../decisions/actions/obey.ts';
import { dropActivityAndAttack, work } from '../decisions/actions/work.ts';
import { dangerTo, isInDanger } from '../decisions/conditions/company.ts';
import { hasActivity, hasOrder, isCamping } from '../decisions/conditions/orders.ts';
import { type Action, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';

/** Danger ends an activity, and so brings it out of a shelter. An order goes on. */
export function bandMember(world: World, me: Creature): Action {
  if (isCamping(world, me)) return stand(world, me, Rule.Camp);
  if (hasOrder(world, me)) return obey(world, me);
  if (isInDanger(world, me)) return dropActivityAndAttack(world, me, Rule.Threat, dangerTo(world, me));
  if (hasActivity(world, me)) return work(world, me);
  return stand(world, me, Rule.Idle);
}
