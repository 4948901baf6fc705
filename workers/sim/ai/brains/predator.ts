import type { Creature } from '../../world/creatures.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { hunt } from '../actions/attack.ts';
import { eat } from '../actions/eat.ts';
import { graze } from '../actions/graze.ts';
import { rest } from '../actions/intend.ts';
import { roam } from '../actions/roam.ts';
import { isHunting, isTired, seesCarcass, seesPrey } from '../conditions/hunger.ts';

/** Hunts when hungry, otherwise idles with the pack. Line order is priority. */
export function predator(world: World, me: Creature): Action {
  if (!isHunting(world, me)) return graze(world, me);
  if (seesCarcass(world, me)) return eat(world, me, Rule.Carcass);
  if (seesPrey(world, me)) return hunt(world, me, Rule.Prey);
  if (isTired(world, me)) return rest(world, me, Rule.Tired);
  return roam(world, me, Rule.Hunting);
}
