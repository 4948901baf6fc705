import type { Creature } from '../../world/creatures.ts';
import { isPerson } from '../../world/sides.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { attack } from '../actions/attack.ts';
import { returnHome } from '../actions/go.ts';
import { grazeAtHome } from '../actions/graze.ts';
import { stand } from '../actions/intend.ts';
import { hasIntruder, isAway } from '../conditions/ground.ts';

export function guard(world: World, me: Creature): Action {
  const { guardRange } = world.settings;
  if (isAway(world, me, Rule.Post, guardRange)) return returnHome(world, me, Rule.Post);
  if (hasIntruder(world, me, guardRange)) return attack(world, me, Rule.Target, world.creatures.target[me]);
  if (isPerson(world, me)) return stand(world, me, Rule.Idle);
  return grazeAtHome(world, me, guardRange);
}
