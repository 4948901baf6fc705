import { headingToward } from '../../space/measures.ts';
import type { Creature } from '../../world/creatures.ts';
import { NOBODY } from '../../world/table.ts';
import { Action, Gait, type Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { face, intend, moveAlong, NO_END, stand, topGait } from './intend.ts';
import { travel } from './travel.ts';

export function approach(world: World, me: Creature, rule: Rule): Action {
  const { x, z, target } = world.creatures;
  if (!travel(world, me, x[target[me]], z[target[me]], topGait(world, me))) return stand(world, me, rule);
  return intend(world, me, rule, Action.Approach, NOBODY);
}

export function demand(world: World, me: Creature, rule: Rule): Action {
  const lead = world.creatures.target[me];
  face(world, me, headingToward(world, me, lead));
  return intend(world, me, rule, Action.Demand, lead);
}

export function track(world: World, me: Creature, rule: Rule): Action {
  const { x, z, enemy } = world.creatures;
  if (!travel(world, me, x[enemy[me]], z[enemy[me]], Gait.Run)) return stand(world, me, rule);
  return intend(world, me, rule, Action.Track, NOBODY);
}

export function leave(world: World, me: Creature, rule: Rule): Action {
  moveAlong(world, me, headingToward(world, world.creatures.target[me], me), Gait.Walk, NO_END);
  return intend(world, me, rule, Action.Leave, NOBODY);
}
