import { distanceBetween } from '../../space/measures.ts';
import type { Creature } from '../../world/creatures.ts';
import { Flag, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { strengthOf } from '../strength.ts';
import { isPreyOf } from '../targets.ts';
import { atMost, exists, isRaisedBy, isRecording, isSo, line, within } from '../why.ts';
import { hasFlag, wasActingOn, widened } from './thresholds.ts';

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

/** A person's target is whatever is closest, so whether that is prey is asked here. */
export function seesPreyWhileHungry(world: World, me: Creature): boolean {
  const { target, hitPoints } = world.creatures;
  const isPrey =
    isSo('hungry and fresh', (world.creatures.flags[me] & (Flag.Hunting | Flag.GaveUp)) === Flag.Hunting) &&
    exists('target', target[me]) &&
    isSo('it is prey', isPreyOf(world, me, target[me]));
  return line(
    Rule.Prey,
    isPrey &&
      (wasActingOn(world, me, Rule.Prey) ||
        atMost('its hit points', 'points', hitPoints[target[me]], strengthOf(world, me))),
  );
}
