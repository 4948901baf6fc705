import { attack } from '../decisions/actions/attack.ts';
import { returnHome } from '../decisions/actions/go.ts';
import { grazeAtHome } from '../decisions/actions/graze.ts';
import { stand } from '../decisions/actions/intend.ts';
import { hasIntruder, isAway } from '../decisions/conditions/ground.ts';
import { isPerson } from '../perception/sides.ts';
import { type Action, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';

export function guard(world: World, me: Creature): Action {
  const { guardRange } = world.settings;
  if (isAway(world, me, Rule.Post, guardRange)) return returnHome(world, me, Rule.Post);
  if (hasIntruder(world, me, guardRange)) return attack(world, me, Rule.Target, world.creatures.target[me]);
  if (isPerson(world, me)) return stand(world, me, Rule.Idle);
  return grazeAtHome(world, me, guardRange);
}
