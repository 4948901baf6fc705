import { distanceBetween } from '../../space/measures.ts';
import type { Creature } from '../../world/creatures.ts';
import { scaled } from '../../world/settings.ts';
import { NOBODY } from '../../world/table.ts';
import { Action, Brain, Flag, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { strengthOf } from '../strength.ts';
import { hasFlag, mustFleeOn, wasActingOn, widened } from './thresholds.ts';

export function isExhausted(world: World, me: Creature): boolean {
  return hasFlag(world, me, Flag.Resting);
}

/** Once at bay it stays so while the threat is near, or it would turn its back again between blows. */
export function isCornered(world: World, me: Creature): boolean {
  const { threat, blockedFirst } = world.creatures;
  const { corneredWindow, closeRange } = world.settings;
  if (threat[me] === NOBODY) return false;
  if (world.tick - blockedFirst[me] > corneredWindow && !wasActingOn(world, me, Rule.Cornered)) return false;
  return distanceBetween(world, me, threat[me]) <= widened(world, me, Rule.Cornered, closeRange);
}

export function isRecovering(world: World, me: Creature): boolean {
  return hasFlag(world, me, Flag.Recovering);
}

export function hasThreat(world: World, me: Creature): boolean {
  return world.creatures.threat[me] !== NOBODY;
}

export function isHalfDead(world: World, me: Creature): boolean {
  const { hitPoints, species } = world.creatures;
  if (mustFleeOn(world, me, Rule.HalfDead)) return true;
  if (!hasThreat(world, me)) return false;
  const half = scaled(world.species.hitPoints[species[me]], world.settings.halfDeadHealth);
  return hitPoints[me] <= widened(world, me, Rule.HalfDead, half);
}

function wasFleeingCloseThreat(world: World, me: Creature): boolean {
  return wasActingOn(world, me, Rule.CloseThreat) && world.creatures.action[me] === Action.Flee;
}

/** One that fled keeps going until well clear: stopping just outside the range would only start it again. */
export function hasCloseThreat(world: World, me: Creature): boolean {
  const { closeRange, safeFromThreat } = world.settings;
  if (mustFleeOn(world, me, Rule.CloseThreat)) return true;
  if (!hasThreat(world, me)) return false;
  const range = wasFleeingCloseThreat(world, me) ? safeFromThreat : widened(world, me, Rule.CloseThreat, closeRange);
  return distanceBetween(world, me, world.creatures.threat[me]) <= range;
}

/** Temperament settles it for grazers, and strength for everyone else. */
export function shouldBackOff(world: World, me: Creature): boolean {
  const { brain, threat } = world.creatures;
  if (brain[me] === Brain.KeepsItsDistance || mustFleeOn(world, me, Rule.CloseThreat)) return true;
  if (brain[me] === Brain.StandsItsGround) return false;
  const mine = strengthOf(world, me);
  const theirs = strengthOf(world, threat[me]);
  if (wasFleeingCloseThreat(world, me)) return scaled(theirs, world.settings.hysteresis) > mine;
  return theirs > widened(world, me, Rule.CloseThreat, mine);
}
