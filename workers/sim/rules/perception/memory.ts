import { NEVER, NOBODY, NONE } from '../../engine/tables/table.ts';
import { checkOwner } from '../bands/owners.ts';
import { isMissile } from '../combat/weapons.ts';
import { topGait } from '../decisions/actions/intend.ts';
import { strideOf } from '../movement/speeds.ts';
import { SLACK } from '../movement/steering.ts';
import { lookNow } from '../state/due.ts';
import { Action, Flag, Life } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { distanceBetween, isInContact, reachGapBetween } from './distances.ts';
import { spares } from './ignoring.ts';
import { isAlive, isLeftAlone } from './sides.ts';
import { canSee } from './sight.ts';
import { isKnownEnemy, isMenacing, mayTarget } from './targets.ts';

/** Checks, every tick, each creature that this one has in mind. */

function isPresent(world: World, me: Creature, other: Creature): boolean {
  return (
    isInContact(world, me, other) && isAlive(world, other) && !isLeftAlone(world, other) && !spares(world, me, other)
  );
}

function checkThreat(world: World, me: Creature): void {
  const { target, threat, threatSeenAt } = world.creatures;
  const { tick } = world;
  const known = threat[me];
  if (known !== NOBODY) {
    const isThere = isPresent(world, me, known);
    if (isThere && isMenacing(world, me, known) && (known === target[me] || canSee(world, me, known)))
      threatSeenAt[me] = tick;
    else if (!isThere || tick - threatSeenAt[me] > world.settings.threatMemory) {
      threat[me] = NOBODY;
      threatSeenAt[me] = NEVER;
      lookNow(world, me);
    }
  }
  // The target is known to be in sight, so it becomes a threat without waiting for a search.
  const seen = target[me];
  if (seen === NOBODY || seen === threat[me] || !isMenacing(world, me, seen)) return;
  if (threatSeenAt[me] === tick && distanceBetween(world, me, threat[me]) <= distanceBetween(world, me, seen)) return;
  threat[me] = seen;
  threatSeenAt[me] = tick;
}

/** A chase that it cannot gain on would otherwise go on for miles. */
function isOutrunBy(world: World, me: Creature, other: Creature): boolean {
  const { action, pace, species, weapon } = world.creatures;
  if (action[other] !== Action.Flee || isMissile(weapon[me])) return false;
  const isNoFaster = strideOf(world, species[me], topGait(world, me)) <= pace[other] + SLACK;
  return isNoFaster && reachGapBetween(world, me, other) > world.settings.reach;
}

/** It stays under fire past the time only while it is taking the fight to a shooter that it can see. */
function checkShooter(world: World, me: Creature): void {
  const { shooter, shotAt, flags } = world.creatures;
  const isThere = isPresent(world, me, shooter[me]);
  const isSeen = isThere && canSee(world, me, shooter[me]);
  const isRecent = world.tick - shotAt[me] <= world.settings.underFireTime;
  flags[me] = isSeen ? flags[me] | Flag.SeesShooter : flags[me] & ~Flag.SeesShooter;
  const fightsOn = isSeen && (flags[me] & Flag.Retaliating) !== 0 && !isOutrunBy(world, me, shooter[me]);
  if (isThere && (isRecent || fightsOn)) return;
  shooter[me] = NOBODY;
  flags[me] &= ~(Flag.UnderFire | Flag.SeesShooter | Flag.Retaliating);
}

function isStillTarget(world: World, me: Creature, other: Creature): boolean {
  return isAlive(world, other) && mayTarget(world, me, other) && !spares(world, me, other) && canSee(world, me, other);
}

/** A carcass stays where it is, so the way round to one may lead out of sight of it. */
function knowsWhereItIs(world: World, me: Creature, carcass: Creature): boolean {
  const { route, action } = world.creatures;
  const isGoingRound = action[me] === Action.Eat && route[me] !== NONE;
  return isGoingRound ? distanceBetween(world, me, carcass) <= world.settings.sightRange : canSee(world, me, carcass);
}

/** Losing something brings the next search forward, so that a hunter does not falter between one prey and the next. */
export function checkRemembered(world: World, me: Creature): void {
  const { life, target, meal, enemy, shooter, owner, hurtBy, hurtAt } = world.creatures;
  const { settings, tick } = world;
  const known = target[me];
  if (known !== NOBODY && !isStillTarget(world, me, known)) {
    target[me] = NOBODY;
    lookNow(world, me);
  }
  if (meal[me] !== NOBODY && !(life[meal[me]] === Life.Carcass && knowsWhereItIs(world, me, meal[me]))) {
    meal[me] = NOBODY;
    lookNow(world, me);
  }
  // A way through a maze can lead farther off before it leads nearer, so a tracker holds on to a wider range.
  if (
    enemy[me] !== NOBODY &&
    !(life[enemy[me]] === Life.Alive && isKnownEnemy(world, me, enemy[me], settings.trackHoldRange))
  ) {
    enemy[me] = NOBODY;
    lookNow(world, me);
  }
  if (
    hurtBy[me] !== NOBODY &&
    (!isInContact(world, me, hurtBy[me]) || life[hurtBy[me]] !== Life.Alive || tick - hurtAt[me] > settings.hurtMemory)
  )
    hurtBy[me] = NOBODY;
  if (shooter[me] !== NOBODY) checkShooter(world, me);
  if (owner[me] !== NOBODY) checkOwner(world, me);
  checkThreat(world, me);
}

/** Two flags stand for all of these columns, so that the many who have nobody in mind need not read them. */
export function flagRemembered(world: World, me: Creature): void {
  const { target, threat, meal, enemy, shooter, owner, hurtBy, flags, orders } = world.creatures;
  // NOBODY has every bit set.
  const holdsMore = (threat[me] & meal[me] & enemy[me] & shooter[me] & owner[me] & hurtBy[me]) !== NOBODY;
  const isEngaged = holdsMore || (target[me] !== NOBODY && orders[target[me]] !== NONE);
  const raised = isEngaged ? Flag.Holds | Flag.Engaged : target[me] !== NOBODY ? Flag.Holds : 0;
  flags[me] = (flags[me] & ~(Flag.Holds | Flag.Engaged)) | raised;
}
