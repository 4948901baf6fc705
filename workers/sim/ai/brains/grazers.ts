import type { Creature } from '../../world/creatures.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { attack } from '../actions/attack.ts';
import { flee } from '../actions/flee.ts';
import { graze } from '../actions/graze.ts';
import { isEncroachedOn, isTooClose } from '../conditions/ground.ts';

export function standsItsGround(world: World, me: Creature): Action {
  const { target } = world.creatures;
  if (isEncroachedOn(world, me)) return attack(world, me, Rule.Target, target[me]);
  return graze(world, me);
}

export function keepsItsDistance(world: World, me: Creature): Action {
  if (isTooClose(world, me)) return flee(world, me, Rule.Target, world.creatures.target[me]);
  return graze(world, me);
}
