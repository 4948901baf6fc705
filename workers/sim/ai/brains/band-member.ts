import type { Creature } from '../../world/creatures.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { attack } from '../actions/attack.ts';
import { stand } from '../actions/intend.ts';
import { obey } from '../actions/obey.ts';
import { dangerTo, isInDanger } from '../conditions/company.ts';
import { hasOrder } from '../conditions/orders.ts';

export function bandMember(world: World, me: Creature): Action {
  if (hasOrder(world, me)) return obey(world, me);
  if (isInDanger(world, me)) return attack(world, me, Rule.Threat, dangerTo(world, me));
  return stand(world, me, Rule.Idle);
}
