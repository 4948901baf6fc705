import { angleBetween, QUARTER_TURN } from '../../math/angles.ts';
import { gapBetween, headingToward } from '../../space/measures.ts';
import { SLACK } from '../../space/steering.ts';
import type { Creature } from '../../world/creatures.ts';
import { Action, type Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { face, intend, moveAlong, topGait } from './intend.ts';

function closeOn(world: World, me: Creature, foe: Creature): void {
  const { pace, heading } = world.creatures;
  const toward = headingToward(world, me, foe);
  const gap = gapBetween(world, me, foe) - SLACK;
  const isReceding = pace[foe] > 0 && angleBetween(heading[foe], toward) < QUARTER_TURN;
  // Two that charge each other each take half the gap, or both steps would be refused.
  if (gap > world.settings.arrivalRange) moveAlong(world, me, toward, topGait(world, me), isReceding ? gap : gap >> 1);
  else face(world, me, toward);
}

export function attack(world: World, me: Creature, rule: Rule, foe: Creature): Action {
  closeOn(world, me, foe);
  return intend(world, me, rule, Action.Attack, foe);
}

export function hunt(world: World, me: Creature, rule: Rule): Action {
  const prey = world.creatures.target[me];
  closeOn(world, me, prey);
  return intend(world, me, rule, Action.Hunt, prey);
}
