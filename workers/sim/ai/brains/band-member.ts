import type { Creature } from '../../world/creatures.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { attack } from '../actions/attack.ts';
import { goToPoint } from '../actions/go.ts';
import { stand } from '../actions/intend.ts';
import { hasThreat } from '../conditions/danger.ts';
import { hasOrder } from '../conditions/orders.ts';

export function bandMember(world: World, me: Creature): Action {
  if (hasOrder(world, me)) return goToPoint(world, me, Rule.Order);
  if (hasThreat(world, me)) return attack(world, me, Rule.Threat, world.creatures.threat[me]);
  return stand(world, me, Rule.Idle);
}
