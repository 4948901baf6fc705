import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { Action, Flag, Posture, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { pairOf } from '../state/tables/species.ts';
import type { World } from '../state/world.ts';
import { distanceBetween, distanceTo } from './distances.ts';
import { Kind } from './kinds.ts';
import { flies, isHostilePerson, isLeftAlone, isPerson, isUnseen, isWildAnimal } from './sides.ts';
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

function isWildTarget(world: World, me: Creature, other: Creature): boolean {
  const { species, band } = world.creatures;
  if (band[other] !== NONE || isPerson(world, other)) return true;
  return species[other] !== species[me] && world.relations.tolerates[pairOf(species[me], species[other])] === 0;
}

/** People are all one species, so a person on guard takes only hostile people for its own kind. */
function isIntruder(world: World, me: Creature, other: Creature): boolean {
  const { species, role, homeX, homeZ } = world.creatures;
  if (role[other] === Role.Guard && homeX[other] === homeX[me] && homeZ[other] === homeZ[me]) return false;
  return isPerson(world, me) ? !isHostilePerson(world, other) : species[other] !== species[me];
}

function isHostileTarget(world: World, me: Creature, other: Creature): boolean {
  const { band, role } = world.creatures;
  return (
    band[other] !== NONE || role[other] === Role.Neutral || (!isPerson(world, other) && isAssailant(world, me, other))
  );
}

export function designatedBy(world: World, me: Creature): Creature {
  const entry = world.creatures.orders[me];
  return entry === NONE ? NOBODY : world.orders.designated[entry];
}

function isRival(world: World, me: Creature, other: Creature): boolean {
  const { band } = world.creatures;
  return world.plan.bandRules.pvp && band[me] !== NONE && band[other] !== NONE && band[other] !== band[me];
}

/** Whether a living `other` is among those that it picks its target from. The size of prey is judged apart. */
export function mayTarget(world: World, me: Creature, other: Creature): boolean {
  const { role, band } = world.creatures;
  if (isLeftAlone(world, other)) return false;
  switch (role[me]) {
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

/** The distance by which it ranks targets: a guard measures from its post, and a designated target comes first. */
export function rankOf(world: World, me: Creature, other: Creature): number {
  const { role, homeX, homeZ } = world.creatures;
  if (role[me] === Role.Guard) return distanceTo(world, other, homeX[me], homeZ[me]);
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

/** For a band's side, a hostile person in sight. For a tracker, a quarry in range, in sight or not. */
export function isKnownEnemy(world: World, me: Creature, other: Creature, trackRange: number): boolean {
  if (world.creatures.role[me] !== Role.Tracker) return isHostilePerson(world, other) && canSee(world, me, other);
  return distanceBetween(world, me, other) <= trackRange && !isUnseen(world, other) && mayTarget(world, me, other);
}

/** The kinds that could hold its target or its threat. */
export function kindsHeededBy(world: World, me: Creature): number {
  const { role, species } = world.creatures;
  return role[me] === Role.Wild ? world.species.heeds[species[me]] : Kind.Living;
}

export function isFighting(action: Action): boolean {
  return action === Action.Attack || action === Action.Hunt || action === Action.Sidestep || action === Action.Subdue;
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
  if (isAssailant(world, me, other)) return !isLeftAlone(world, other);
  if (role[me] !== Role.Wild || isOnTheHunt(world, me)) return false;
  return distanceBetween(world, me, other) <= world.settings.closeRange && mayTarget(world, me, other);
}
