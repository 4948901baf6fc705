import type { Creature } from '../../world/creatures.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { stand } from '../actions/intend.ts';
import { returnToOwner } from '../actions/keep-up.ts';
import { isLeftBehind } from '../conditions/company.ts';

/** Led on a rope by its captor, or staked where it stands. */
export function captured(world: World, me: Creature): Action {
  if (isLeftBehind(world, me)) return returnToOwner(world, me, Rule.Heel);
  return stand(world, me, Rule.Captured);
}
