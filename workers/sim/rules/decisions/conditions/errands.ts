import { distanceBetween } from '../../perception/distances.ts';
import { Flag, Rule } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import type { World } from '../../state/world.ts';
import { exists, isSo, line, within } from '../why.ts';
import { hasFlag, widened } from './thresholds.ts';

export function hasBeenPaid(world: World, me: Creature): boolean {
  return line(Rule.Paid, isSo('has been given goods', hasFlag(world, me, Flag.Paid)));
}

export function isAtTheLead(world: World, me: Creature): boolean {
  const lead = world.creatures.target[me];
  const range = widened(world, me, Rule.Demand, world.settings.demandRange);
  return line(
    Rule.Demand,
    exists("a band's lead", lead) && within('distance to the lead', distanceBetween(world, me, lead), range),
  );
}

/** Sight reaches farther than a tracker cares to look. */
export function seesQuarry(world: World, me: Creature): boolean {
  const quarry = world.creatures.target[me];
  const range = widened(world, me, Rule.Target, world.settings.trackRange);
  return line(
    Rule.Target,
    exists('quarry in sight', quarry) && within('distance to the quarry', distanceBetween(world, me, quarry), range),
  );
}

export function knowsOfQuarry(world: World, me: Creature): boolean {
  return line(Rule.Quarry, exists('quarry in range', world.creatures.enemy[me]));
}
