import { hunt } from '../decisions/actions/attack.ts';
import { eat } from '../decisions/actions/eat.ts';
import { graze } from '../decisions/actions/graze.ts';
import { rest } from '../decisions/actions/intend.ts';
import { roam } from '../decisions/actions/roam.ts';
import { isHunting, isTired, seesCarcass, seesPrey } from '../decisions/conditions/hunger.ts';
import { type Action, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';

/** Hunts when hungry, otherwise idles with the pack. Line order is priority. */
export function predator(world: World, me: Creature): Action {
  if (!isHunting(world, me)) return graze(world, me);
  if (seesCarcass(world, me)) return eat(world, me, Rule.Carcass);
  if (seesPrey(world, me)) return hunt(world, me, Rule.Prey);
  if (isTired(world, me)) return rest(world, me, Rule.Tired);
  return roam(world, me, Rule.Hunting);
}
