import { NOBODY } from '../../../engine/tables/table.ts';
import { headingToward, spanBetween } from '../../perception/distances.ts';
import { isStandingBy, travel } from '../../routing/travel.ts';
import { Action, Gait, type Rule } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import type { World } from '../../state/world.ts';
import { face, intend, moveAlong, NO_END, stand, topGait } from './intend.ts';

export function approach(world: World, me: Creature, rule: Rule): Action {
  const { x, z, target } = world.creatures;
  if (!travel(world, me, x[target[me]], z[target[me]], topGait(world, me)) || isStandingBy(world, me, rule))
    return stand(world, me, rule);
  return intend(world, me, rule, Action.Approach, NOBODY);
}

/** It dogs a lead who walks on, or it would fall behind and catch up every few steps. */
export function demand(world: World, me: Creature, rule: Rule): Action {
  const { target, pace } = world.creatures;
  const lead = target[me];
  const toward = headingToward(world, me, lead);
  const lag = spanBetween(world, me, lead) - world.settings.demandRange;
  if (pace[lead] > 0 && lag > 0) moveAlong(world, me, toward, topGait(world, me), lag);
  else face(world, me, toward);
  return intend(world, me, rule, Action.Demand, lead);
}

export function track(world: World, me: Creature, rule: Rule): Action {
  const { x, z, enemy } = world.creatures;
  if (!travel(world, me, x[enemy[me]], z[enemy[me]], Gait.Run) || isStandingBy(world, me, rule))
    return stand(world, me, rule);
  return intend(world, me, rule, Action.Track, NOBODY);
}

export function leave(world: World, me: Creature, rule: Rule): Action {
  moveAlong(world, me, headingToward(world, world.creatures.target[me], me), Gait.Walk, NO_END);
  return intend(world, me, rule, Action.Leave, NOBODY);
}
