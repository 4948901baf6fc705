/** Part of `propose`. Reads others' places; writes its own strike, and the list of intents. */

import { NEVER, NOBODY } from '../../engine/tables/table.ts';
import { isOnItsBeat } from '../life/calendar.ts';
import { SLACK } from '../movement/steering.ts';
import { distanceBetween, gapBetween, reachGapBetween } from '../perception/distances.ts';
import { isInFrontOf } from '../perception/sight.ts';
import { isFighting } from '../perception/targets.ts';
import { Action, Flag, Gait, Posture } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import { addIntent, Intent } from '../state/intents.ts';
import type { World } from '../state/world.ts';
import { isMissile, rangeOf } from './weapons.ts';

/** A chaser trails by one of its quarry's steps, so a step longer than the reach would put it out of reach for good. */
function isInReach(world: World, me: Creature, foe: Creature): boolean {
  return reachGapBetween(world, me, foe) <= Math.max(world.settings.reach, world.creatures.pace[foe] + 2 * SLACK);
}

/** A thrower throws only once it has stopped, which it does only with a clear shot. A flier strikes only in a dive. */
function canStart(world: World, me: Creature, foe: Creature): boolean {
  const { weapon, gait, flags } = world.creatures;
  const isFacing = isInFrontOf(world, me, foe, world.settings.facing);
  if (isMissile(weapon[me]))
    return isFacing && gait[me] === Gait.Stand && distanceBetween(world, me, foe) <= rangeOf(world, weapon[me]);
  if ((flags[me] & Flag.Flies) === 0) return isFacing && isInReach(world, me, foe);
  return (flags[me] & Flag.Diving) !== 0 && (isFacing || gapBetween(world, me, foe) <= 0) && isInReach(world, me, foe);
}

function bite(world: World, me: Creature, carcass: Creature): void {
  if (!isOnItsBeat(world, me)) return;
  if (world.creatures.posture[me] === Posture.OnFoot && distanceBetween(world, me, carcass) <= world.settings.eatRange)
    addIntent(world, me, Intent.Bite);
}

/** Starts, lands or abandons a strike at its quarry. */
export function strike(world: World, me: Creature): void {
  const { quarry, action, striking, strikeAt } = world.creatures;
  const { settings, tick } = world;
  const foe = isFighting(action[me]) ? quarry[me] : NOBODY;
  if (striking[me] !== NOBODY && striking[me] !== foe) {
    striking[me] = NOBODY;
    strikeAt[me] = NEVER;
  }
  if (action[me] === Action.Eat) bite(world, me, quarry[me]);
  if (action[me] === Action.Demand && world.creatures.roleUntil[me] === 0) addIntent(world, me, Intent.Demand);
  if (foe === NOBODY) return;

  if (striking[me] === NOBODY) {
    if (tick - strikeAt[me] < settings.strikeRecovery || !canStart(world, me, foe)) return;
    striking[me] = foe;
    strikeAt[me] = tick + settings.windUp;
  } else if (tick >= strikeAt[me]) {
    striking[me] = NOBODY;
    if (isMissile(world.creatures.weapon[me])) addIntent(world, me, Intent.Throw);
    else if (isInReach(world, me, foe)) addIntent(world, me, Intent.Blow);
  }
}
