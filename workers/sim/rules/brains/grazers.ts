import { attack } from '../decisions/actions/attack.ts';
import { flee } from '../decisions/actions/flee.ts';
import { graze } from '../decisions/actions/graze.ts';
import { isEncroachedOn, isTooClose } from '../decisions/conditions/ground.ts';
import { type Action, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';

export function standsItsGround(world: World, me: Creature): Action {
  const { target } = world.creatures;
  if (isEncroachedOn(world, me)) return attack(world, me, Rule.Target, target[me]);
  return graze(world, me);
}

export function keepsItsDistance(world: World, me: Creature): Action {
  if (isTooClose(world, me)) return flee(world, me, Rule.Target, world.creatures.target[me]);
  return graze(world, me);
}
