import { distanceBetween } from '../../perception/distances.ts';
import { hasFlag } from '../../perception/sides.ts';
import { Flag, type Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { declareSteady, noteLimit } from '../steady.ts';
import { atMost, exists, isRaisedBy, isRecording, isSo, within } from '../why.ts';
import { widened } from './thresholds.ts';

export function isHunting(world: World, me: Creature): boolean {
  const { hunger, species } = world.creatures;
  const limit = world.species.hungryAfter[species[me]];
  if (isRecording()) atMost('hunger', 'time', hunger[me], limit);
  return hasFlag(world, me, Flag.Hunting);
}

export function seesCarcass(world: World, me: Creature): boolean {
  return exists('carcass', world.creatures.meal[me]);
}

/** One that has given up the chase still takes prey that is within a lunge. */
export function seesPrey(world: World, me: Creature, rule: Rule): boolean {
  const prey = world.creatures.target[me];
  const lunge = widened(world, me, rule, world.settings.lungeRange);
  return (
    exists('prey', prey) &&
    (!isSo('winded', hasFlag(world, me, Flag.GaveUp)) ||
      within('distance to the prey', noteLimit(distanceBetween(world, me, prey), lunge), lunge))
  );
}

export function isTired(world: World, me: Creature): boolean {
  const isResting = hasFlag(world, me, Flag.Tired);
  const limit = isResting ? world.settings.refreshedFatigue : world.settings.tiredFatigue;
  return isRaisedBy('fatigue', world.creatures.fatigue[me], limit, isResting);
}

declareSteady(isHunting, seesCarcass, seesPrey, isTired);
