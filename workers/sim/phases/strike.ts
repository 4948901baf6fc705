/** Part of `propose`. Reads others' places; writes its own strike, and the list of intents. */

import { angleBetween } from '../math/angles.ts';
import { TICKS_PER_SECOND } from '../math/units.ts';
import { distanceBetween, gapBetween, headingToward } from '../space/measures.ts';
import { SLACK } from '../space/steering.ts';
import type { Creature } from '../world/creatures.ts';
import { NEVER, NOBODY } from '../world/table.ts';
import { Action } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { addIntent, Intent } from './intents.ts';

/** A chaser trails by one of its quarry's steps, so a step longer than the reach would put it out of reach for good. */
function isInReach(world: World, me: Creature, foe: Creature): boolean {
  return gapBetween(world, me, foe) <= Math.max(world.settings.reach, world.creatures.pace[foe] + 2 * SLACK);
}

function isFacing(world: World, me: Creature, foe: Creature): boolean {
  return angleBetween(world.creatures.heading[me], headingToward(world, me, foe)) <= world.settings.facing;
}

function bite(world: World, me: Creature, carcass: Creature): void {
  if (world.creatures.beat[me] !== world.tick % TICKS_PER_SECOND) return;
  if (distanceBetween(world, me, carcass) <= world.settings.eatRange) addIntent(world, me, Intent.Bite);
}

/** Starts, lands or abandons a strike at its quarry. */
export function strike(world: World, me: Creature): void {
  const { quarry, action, striking, strikeAt } = world.creatures;
  const { settings, tick } = world;
  const foe = action[me] === Action.Eat ? NOBODY : quarry[me];
  if (striking[me] !== NOBODY && striking[me] !== foe) {
    striking[me] = NOBODY;
    strikeAt[me] = NEVER;
  }
  if (action[me] === Action.Eat) bite(world, me, quarry[me]);
  if (foe === NOBODY) return;

  if (striking[me] === NOBODY) {
    if (tick - strikeAt[me] < settings.strikeRecovery || !isInReach(world, me, foe) || !isFacing(world, me, foe))
      return;
    striking[me] = foe;
    strikeAt[me] = tick + settings.windUp;
  } else if (tick >= strikeAt[me]) {
    striking[me] = NOBODY;
    if (isInReach(world, me, foe)) addIntent(world, me, Intent.Blow);
  }
}
