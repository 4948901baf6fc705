import { scaled } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { Action, Flag, isFighting, Posture, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { pairOf } from '../state/tables/species.ts';
import type { World } from '../state/world.ts';
import { distanceBetween, distanceTo } from './distances.ts';
import { hasGivenUpOn, ignores, isWeakerThan, spares } from './ignoring.ts';
import { Kind, kindOf } from './kinds.ts';
import { flies, isHostilePerson, isLeftAlone, isPerson, isUnseen, isWildAnimal, sideRoleOf } from './sides.ts';
import { canSee, isInFrontOf } from './sight.ts';

export function isOnTheHunt(world: World, me: Creature): boolean {
  return (world.creatures.flags[me] & Flag.Hunting) !== 0;
}

/** Only a flier hunts what is in the air. */
export function isPreyOf(world: World, me: Creature, other: Creature): boolean {
  const { species, posture } = world.creatures;
  if (posture[other] === Posture.Airborne && !flies(world, me)) return false;
  return world.relations.eats[pairOf(species[me], species[other])] === 1 && !isLeftAlone(world, other);
}

/** It eats its own kind only when starving. */
export function wouldEat(world: World, me: Creature, carcass: Creature): boolean {
  const { species, hunger } = world.creatures;
  const { hungryAfter, starvesAfter } = world.species;
  const starving = hungryAfter[species[me]] + scaled(starvesAfter[species[me]], world.settings.starvingShare);
  return (species[carcass] !== species[me] || hunger[me] >= starving) && !hasGivenUpOn(world, me, carcass);
}

function isWildTarget(world: World, me: Creature, other: Creature): boolean {
  const { species, band, role } = world.creatures;
  if (band[other] !== NONE || isPerson(world, other) || role[other] === Role.Pet) return true;
  return species[other] !== species[me] && world.relations.tolerates[pairOf(species[me], species[other])] === 0;
}

/** People are all one species, so a person on guard takes only hostile people for its own kind. */
function isIntruder(world: World, me: Creature, other: Creature): boolean {
  const { species, role, homeX, homeZ } = world.creatures;
  if (role[other] === Role.Guard && homeX[other] === homeX[me] && homeZ[other] === homeZ[me]) return false;
  return isPerson(world, me) ? !isHostilePerson(world, other) : species[other] !== species[me];
}

function isHostileTarget(world: World, me: Creature, other: Creature): boolean {
  const role = sideRoleOf(world, other);
  if (world.creatures.band[other] !== NONE || role === Role.Neutral || role === Role.Avatar) return true;
  return !isPerson(world, other) && isAssailant(world, me, other);
}

export function designatedBy(world: World, me: Creature): Creature {
  const entry = world.creatures.orders[me];
  return entry === NONE ? NOBODY : world.orders.designated[entry];
}

function isRival(world: World, me: Creature, other: Creature): boolean {
  const { band } = world.creatures;
  return world.bandRules.pvp && band[me] !== NONE && band[other] !== NONE && band[other] !== band[me];
}

/** Whether a living `other` is among those that it picks its target from. The size of prey is judged apart. */
export function mayTarget(world: World, me: Creature, other: Creature): boolean {
  const { band } = world.creatures;
  if (isLeftAlone(world, other)) return false;
  switch (sideRoleOf(world, me)) {
    case Role.Wild:
      return isOnTheHunt(world, me) ? isPreyOf(world, me, other) : isWildTarget(world, me, other);
    case Role.Neutral:
      return isOnTheHunt(world, me)
        ? isPreyOf(world, me, other)
        : isWildAnimal(world, other) || isHostilePerson(world, other);
    case Role.Guard:
      return isIntruder(world, me, other);
    case Role.Hostile:
    case Role.Tracker:
      return isHostileTarget(world, me, other);
    case Role.Thief:
      return band[other] !== NONE && world.bands.lead[band[other]] === other;
    case Role.Subdued:
    case Role.Captured:
    case Role.Avatar:
      return false;
    default:
      return (
        isWildAnimal(world, other) ||
        isHostilePerson(world, other) ||
        isRival(world, me, other) ||
        other === designatedBy(world, me)
      );
  }
}

/** The young and the hurt come first, but for prey that is within a lunge. */
function rankAsPrey(world: World, me: Creature, other: Creature): number {
  const { lungeRange, weakHealth, sightRange } = world.settings;
  const distance = distanceBetween(world, me, other);
  return distance <= lungeRange || isWeakerThan(world, other, weakHealth) ? distance : distance + sightRange;
}

/** The distance by which it ranks targets: a guard measures from its post, and a designated target comes first. */
export function rankOf(world: World, me: Creature, other: Creature): number {
  const { role, homeX, homeZ } = world.creatures;
  if (role[me] === Role.Guard) return distanceTo(world, other, homeX[me], homeZ[me]);
  if (isOnTheHunt(world, me)) return rankAsPrey(world, me, other);
  if (role[me] === Role.Wild) return distanceBetween(world, me, other);
  return other === designatedBy(world, me) ? -1 : distanceBetween(world, me, other);
}

/** A tracker has eyes only for what is near, and while it runs a route only for what is ahead. */
export function isWatchingFor(world: World, me: Creature, other: Creature): boolean {
  const { role, action } = world.creatures;
  const { trackRange, trackWatchRange, trackWatchAngle } = world.settings;
  if (role[me] !== Role.Tracker) return true;
  if (action[me] !== Action.Track) return distanceBetween(world, me, other) <= trackRange;
  return distanceBetween(world, me, other) <= trackWatchRange && isInFrontOf(world, me, other, trackWatchAngle);
}

export function looksOutForEnemies(world: World, me: Creature): boolean {
  const role = sideRoleOf(world, me);
  return world.creatures.band[me] !== NONE || role === Role.Tracker || role === Role.Neutral;
}

/** For a band's side and neutral people, a hostile person in sight. For a tracker, a quarry in range, in sight or not. */
export function isKnownEnemy(world: World, me: Creature, other: Creature, trackRange: number): boolean {
  if (world.creatures.role[me] !== Role.Tracker) return isHostilePerson(world, other) && canSee(world, me, other);
  return distanceBetween(world, me, other) <= trackRange && !isUnseen(world, other) && mayTarget(world, me, other);
}

/** The kinds that could hold its target or its threat. */
export function kindsHeededBy(world: World, me: Creature): number {
  const { role, species, hurtBy } = world.creatures;
  if (role[me] !== Role.Wild) return role[me] === Role.Avatar ? 0 : Kind.Living;
  // A game can order an attack by one that it would otherwise tolerate.
  return world.species.heeds[species[me]] | (hurtBy[me] === NOBODY ? 0 : kindOf(world, hurtBy[me]));
}

/** It has hurt this one lately, or is after it or its party. */
function isAssailant(world: World, me: Creature, other: Creature): boolean {
  const { quarry, action, band, hurtBy } = world.creatures;
  if (other === hurtBy[me]) return true;
  const victim = quarry[other];
  if (victim === NOBODY || !isFighting(action[other])) return false;
  return victim === me || (band[me] !== NONE && band[victim] === band[me]);
}

/** Whether a living `other` is a threat if it is in sight. */
export function isMenacing(world: World, me: Creature, other: Creature): boolean {
  const { role } = world.creatures;
  if (isAssailant(world, me, other)) return !isLeftAlone(world, other) && !spares(world, me, other);
  if (role[me] !== Role.Wild || isOnTheHunt(world, me)) return false;
  return (
    distanceBetween(world, me, other) <= world.settings.closeRange &&
    mayTarget(world, me, other) &&
    !ignores(world, me, other)
  );
}
