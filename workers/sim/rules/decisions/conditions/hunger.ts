import { distanceBetween } from '../../perception/distances.ts';
import { Flag, Rule } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import type { World } from '../../state/world.ts';
import { atMost, exists, isRaisedBy, isRecording, isSo, line, within } from '../why.ts';
import { hasFlag, widened } from './thresholds.ts';

export function isHunting(world: World, me: Creature): boolean {
  const { hunger, species } = world.creatures;
  const limit = world.species.hungryAfter[species[me]];
  if (isRecording()) atMost('hunger', 'time', hunger[me], limit);
  return line(Rule.Hungry, hasFlag(world, me, Flag.Hunting));
}

export function seesCarcass(world: World, me: Creature): boolean {
  return line(Rule.Carcass, exists('carcass', world.creatures.meal[me]));
}

/** One that has given up the chase still takes prey that is within a lunge. */
export function seesPrey(world: World, me: Creature): boolean {
  const prey = world.creatures.target[me];
  const lunge = widened(world, me, Rule.Prey, world.settings.lungeRange);
  const isWilling =
    exists('prey', prey) &&
    (!isSo('winded', hasFlag(world, me, Flag.GaveUp)) ||
      within('distance to the prey', distanceBetween(world, me, prey), lunge));
  return line(Rule.Prey, isWilling);
}

export function isTired(world: World, me: Creature): boolean {
  const isResting = hasFlag(world, me, Flag.Tired);
  const limit = isResting ? world.settings.refreshedFatigue : world.settings.tiredFatigue;
  return line(Rule.Tired, isRaisedBy('fatigue', world.creatures.fatigue[me], limit, isResting));
}

export function seesPreyWhileHungry(world: World, me: Creature): boolean {
  return isHunting(world, me) && seesPrey(world, me);
}
