import { scaled, WHOLE } from '../../../engine/math/units.ts';
import { NOBODY, NONE } from '../../../engine/tables/table.ts';
import { isMissile } from '../../combat/weapons.ts';
import { wholeHitPoints } from '../../life/age.ts';
import { isOnItsBeat } from '../../life/calendar.ts';
import { distanceBetween } from '../../perception/distances.ts';
import { hasGivenUpOn } from '../../perception/ignoring.ts';
import { flies, hasFlag, traitsOf } from '../../perception/sides.ts';
import { strengthOf } from '../../perception/strength.ts';
import { Purpose, roll } from '../../state/roll.ts';
import { Action, Flag, Posture, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { atMost, exists, isRaisedBy, isSo, within } from '../why.ts';
import { outranksCloseThreat, outranksDanger } from './orders.ts';
import { isFleeingBy, mustFleeOn, wasActingOn, widened, withRoomForPass } from './thresholds.ts';

export function isSurprised(world: World, me: Creature): boolean {
  const since = world.tick - world.creatures.surprisedAt[me];
  return (
    hasFlag(world, me, Flag.Surprised) && atMost('time since the blow', 'time', since + 1, world.settings.surpriseTime)
  );
}

export function isExhausted(world: World, me: Creature): boolean {
  const isResting = hasFlag(world, me, Flag.Resting);
  const limit = isResting ? world.settings.restedFatigue : world.settings.maxFatigue;
  return isRaisedBy('fatigue', world.creatures.fatigue[me], limit, isResting);
}

export function hasThreat(world: World, me: Creature): boolean {
  return exists('threat', world.creatures.threat[me]);
}

/** A threat that it has not given up on getting at. */
export function canFightThreat(world: World, me: Creature): boolean {
  return hasThreat(world, me) && !isBeyondIt(world, me, world.creatures.threat[me]);
}

function isBeyondIt(world: World, me: Creature, other: Creature): boolean {
  return hasGivenUpOn(world, me, other) && isSo('has given up on getting at it', true);
}

export function isEnemyNear(world: World, me: Creature, rule: Rule): boolean {
  const enemy = world.creatures.enemy[me];
  const range = widened(world, me, rule, world.settings.alertRange);
  return exists('hostile person', enemy) && within('distance to that person', distanceBetween(world, me, enemy), range);
}

function isThreatWithin(world: World, me: Creature, range: number): boolean {
  return within('distance to the threat', distanceBetween(world, me, world.creatures.threat[me]), range);
}

/** Once at bay it stays so while the threat is near, or it would turn its back again between blows. */
export function isCornered(world: World, me: Creature, rule: Rule): boolean {
  const { corneredWindow, closeRange } = world.settings;
  const isAtBay = world.tick - world.creatures.blockedFirst[me] <= corneredWindow || wasActingOn(world, me, rule);
  return (
    canFightThreat(world, me) &&
    isSo('blocked three times in flight', isAtBay) &&
    isThreatWithin(world, me, widened(world, me, rule, closeRange))
  );
}

export function isRecovering(world: World, me: Creature): boolean {
  return isSo('bumped into something', hasFlag(world, me, Flag.Recovering));
}

export function isUnderFire(world: World, me: Creature, rule: Rule): boolean {
  return (exists('shooter', world.creatures.shooter[me]) || isFleeingBy(world, me, rule)) && !outranksDanger(world, me);
}

export function isAtHalfHealth(world: World, me: Creature): boolean {
  const { hitPoints } = world.creatures;
  const half = scaled(wholeHitPoints(world, me), world.settings.halfDeadHealth);
  return atMost('hit points', 'points', hitPoints[me], widened(world, me, Rule.HalfDead, half));
}

export function shouldShootBack(world: World, me: Creature): boolean {
  if (isFleeingBy(world, me, Rule.UnderFire) || !isSo('shooter in sight', hasFlag(world, me, Flag.SeesShooter)))
    return false;
  if (isBeyondIt(world, me, world.creatures.shooter[me])) return false;
  return !isSo('keeps its distance', traitsOf(world, me).meetsThreat === 'flee') && !isAtHalfHealth(world, me);
}

export function isHalfDead(world: World, me: Creature, rule: Rule): boolean {
  const holds = (isAtHalfHealth(world, me) && hasThreat(world, me)) || isFleeingBy(world, me, rule);
  return holds && !outranksDanger(world, me);
}

function wasFleeingCloseThreat(world: World, me: Creature): boolean {
  return wasActingOn(world, me, Rule.CloseThreat) && world.creatures.action[me] === Action.Flee;
}

/** One that fled keeps going until well clear: stopping just outside the range would only start it again. */
export function hasCloseThreat(world: World, me: Creature, rule: Rule): boolean {
  const { closeRange, safeFromThreat } = world.settings;
  const range = wasFleeingCloseThreat(world, me)
    ? safeFromThreat
    : withRoomForPass(world, me, rule, widened(world, me, rule, closeRange));
  const holds = (hasThreat(world, me) && isThreatWithin(world, me, range)) || isFleeingBy(world, me, rule);
  return holds && !outranksCloseThreat(world, me);
}

/** Temperament settles it for grazers, and strength for everyone else. */
export function shouldBackOff(world: World, me: Creature): boolean {
  const { threat } = world.creatures;
  if (traitsOf(world, me).meetsThreat === 'flee' || mustFleeOn(world, me, Rule.CloseThreat)) return true;
  if (isBeyondIt(world, me, threat[me])) return true;
  if (traitsOf(world, me).meetsThreat === 'fight') return false;
  const mine = strengthOf(world, me);
  const match = wasFleeingCloseThreat(world, me)
    ? ((mine * WHOLE) / world.settings.hysteresis) | 0
    : widened(world, me, Rule.CloseThreat, mine);
  return !atMost("the threat's strength", 'points', strengthOf(world, threat[me]), match);
}

/** It gives up on a target that is up a tree sooner or later, and then keeps going until that is out of sight. */
export function considerLeaving(world: World, me: Creature): void {
  const { target, quarry, posture, flags, weapon, band } = world.creatures;
  if (target[me] === NOBODY || posture[target[me]] !== Posture.UpTree) flags[me] &= ~Flag.Leaving;
  else if (quarry[me] === target[me] && !isMissile(weapon[me]) && !flies(world, me) && band[me] === NONE) {
    if (isOnItsBeat(world, me) && roll(world, me, Purpose.Leave, WHOLE) < world.settings.leaveChance)
      flags[me] |= Flag.Leaving;
  }
}

export function isLeaving(world: World, me: Creature): boolean {
  return isSo('has tired of a target up a tree', hasFlag(world, me, Flag.Leaving));
}
