import { stand } from '../decisions/actions/intend.ts';
import { returnToOwner } from '../decisions/actions/keep-up.ts';
import { isLeftBehind } from '../decisions/conditions/company.ts';
import { type Action, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';

/** Led on a rope by its captor, or staked where it stands. */
export function captured(world: World, me: Creature): Action {
  if (isLeftBehind(world, me)) return returnToOwner(world, me, Rule.Heel);
  return stand(world, me, Rule.Captured);
}
