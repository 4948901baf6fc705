import { distanceBetween } from '../../space/measures.ts';
import type { Creature } from '../../world/creatures.ts';
import { NOBODY } from '../../world/table.ts';
import { Flag, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { hasFlag, widened } from './thresholds.ts';

export function isHunting(world: World, me: Creature): boolean {
  return hasFlag(world, me, Flag.Hunting);
}

export function seesCarcass(world: World, me: Creature): boolean {
  return world.creatures.meal[me] !== NOBODY;
}

/** One that has given up the chase still takes prey that is within a lunge. */
export function seesPrey(world: World, me: Creature): boolean {
  const prey = world.creatures.target[me];
  if (prey === NOBODY) return false;
  if (!hasFlag(world, me, Flag.GaveUp)) return true;
  return distanceBetween(world, me, prey) <= widened(world, me, Rule.Prey, world.settings.lungeRange);
}

export function isTired(world: World, me: Creature): boolean {
  return hasFlag(world, me, Flag.Tired);
}
