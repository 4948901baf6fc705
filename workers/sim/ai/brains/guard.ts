import type { Creature } from '../../world/creatures.ts';
import { type Action, Brain, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { attack } from '../actions/attack.ts';
import { returnHome } from '../actions/go.ts';
import { grazeAtHome } from '../actions/graze.ts';
import { stand } from '../actions/intend.ts';
import { hasIntruder, isAwayFromPost } from '../conditions/ground.ts';

export function guard(world: World, me: Creature): Action {
  const { target, species } = world.creatures;
  if (isAwayFromPost(world, me)) return returnHome(world, me, Rule.Post);
  if (hasIntruder(world, me)) return attack(world, me, Rule.Target, target[me]);
  if (world.species.brain[species[me]] === Brain.ByRole) return stand(world, me, Rule.Idle);
  return grazeAtHome(world, me, world.settings.guardRange);
}
