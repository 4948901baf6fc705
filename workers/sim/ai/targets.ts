import { lengthOf } from '../math/units.ts';
import { Kind } from '../space/kinds.ts';
import { distanceBetween } from '../space/measures.ts';
import type { Creature } from '../world/creatures.ts';
import { pairOf } from '../world/species.ts';
import { NOBODY, NONE } from '../world/table.ts';
import { Action, Brain, Flag, Role } from '../world/words.ts';
import type { World } from '../world/world.ts';

export function isOnTheHunt(world: World, me: Creature): boolean {
  return (world.creatures.flags[me] & Flag.Hunting) !== 0;
}

export function isPreyOf(world: World, me: Creature, other: Creature): boolean {
  const { species } = world.creatures;
  return world.relations.eats[pairOf(species[me], species[other])] === 1;
}

function isWildTarget(world: World, me: Creature, other: Creature): boolean {
  const { species, band } = world.creatures;
  if (band[other] !== NONE || world.species.brain[species[other]] === Brain.ByRole) return true;
  return species[other] !== species[me] && world.relations.tolerates[pairOf(species[me], species[other])] === 0;
}

function isIntruder(world: World, me: Creature, other: Creature): boolean {
  const { species, role, homeX, homeZ } = world.creatures;
  const sharesPost = role[other] === Role.Guard && homeX[other] === homeX[me] && homeZ[other] === homeZ[me];
  return species[other] !== species[me] && !sharesPost;
}

/** Whether a living `other` is among those that it picks its target from. The size of prey is judged apart. */
export function mayTarget(world: World, me: Creature, other: Creature): boolean {
  const { role, band } = world.creatures;
  switch (role[me] as Role) {
    case Role.Wild:
      return isOnTheHunt(world, me) ? isPreyOf(world, me, other) : isWildTarget(world, me, other);
    case Role.Guard:
      return isIntruder(world, me, other);
    case Role.Member:
      return band[other] === NONE;
  }
}

/** The distance by which it ranks targets: a guard measures from its post. */
export function rankOf(world: World, me: Creature, other: Creature): number {
  const { role, x, z, homeX, homeZ } = world.creatures;
  if (role[me] !== Role.Guard) return distanceBetween(world, me, other);
  return lengthOf(x[other] - homeX[me], z[other] - homeZ[me]);
}

/** The kinds that could hold its target or its threat. */
export function kindsHeededBy(world: World, me: Creature): number {
  const { role, species } = world.creatures;
  return role[me] === Role.Wild ? world.species.heeds[species[me]] : Kind.Living;
}

function isAfterMyParty(world: World, me: Creature, other: Creature): boolean {
  const { quarry, action, band } = world.creatures;
  const victim = quarry[other];
  if (victim === NOBODY || action[other] === Action.Eat) return false;
  return victim === me || (band[me] !== NONE && band[victim] === band[me]);
}

/** Whether a living `other` is a threat if it is in sight. */
export function isMenacing(world: World, me: Creature, other: Creature): boolean {
  const { hurtBy, role } = world.creatures;
  if (other === hurtBy[me] || isAfterMyParty(world, me, other)) return true;
  if (role[me] !== Role.Wild || isOnTheHunt(world, me)) return false;
  return distanceBetween(world, me, other) <= world.settings.closeRange && isWildTarget(world, me, other);
}
