import { NOBODY, NONE } from '../../engine/tables/table.ts';
import type { BrainTraits } from '../state/rulebook.ts';
import { Flag, Life, Role, Sneak } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

export function traitsOf(world: World, me: Creature): BrainTraits {
  return world.rulebook.brains[world.creatures.brain[me]];
}

/** Those of the brain that it has when wild. */
export function traitsOfSpecies(world: World, species: number): BrainTraits {
  return world.rulebook.brains[world.species.brain[species]];
}

export function flies(world: World, me: Creature): boolean {
  return world.species.flies[world.creatures.species[me]] === 1;
}

export function isPerson(world: World, me: Creature): boolean {
  return traitsOfSpecies(world, world.creatures.species[me]).isPerson;
}

/** Its role, but for a pet that is in no band, which takes its owner's side. */
export function sideRoleOf(world: World, me: Creature): Role {
  const { role, band, ownerRole } = world.creatures;
  return role[me] === Role.Pet && band[me] === NONE ? ownerRole[me] : role[me];
}

/** Or the pet of one. A thief is not one until it has been refused, and its role has changed. */
export function isHostilePerson(world: World, me: Creature): boolean {
  const role = sideRoleOf(world, me);
  return role === Role.Hostile || role === Role.Tracker || (role === Role.Guard && isPerson(world, me));
}

export function isWildAnimal(world: World, me: Creature): boolean {
  const role = world.creatures.role[me];
  return role === Role.Wild || (role === Role.Guard && !isPerson(world, me));
}

/** Nobody targets the subdued, the captured, or a band that has made camp. */
export function isLeftAlone(world: World, me: Creature): boolean {
  const { role, band } = world.creatures;
  return (
    role[me] === Role.Subdued ||
    role[me] === Role.Captured ||
    (band[me] !== NONE && world.bands.camping[band[me]] === 1)
  );
}

/** Its herd, or for a pet its owner's. */
function groupOf(world: World, me: Creature): number {
  const { herd, role, owner } = world.creatures;
  return herd[me] === NONE && role[me] === Role.Pet && owner[me] !== NOBODY ? herd[owner[me]] : herd[me];
}

export function areAllies(world: World, me: Creature, other: Creature): boolean {
  const { band } = world.creatures;
  if (band[me] !== NONE) return band[me] === band[other];
  const group = groupOf(world, me);
  return (
    (group !== NONE && group === groupOf(world, other)) || (isHostilePerson(world, me) && isHostilePerson(world, other))
  );
}

function isPeaceable(world: World, me: Creature): boolean {
  const role = sideRoleOf(world, me);
  return world.creatures.band[me] !== NONE || role === Role.Neutral || role === Role.Captured;
}

/** Allies, and others with no quarrel, who let each other by. */
export function areAtPeace(world: World, me: Creature, other: Creature): boolean {
  const { band } = world.creatures;
  if (areAllies(world, me, other)) return true;
  const areRivals = world.bandRules.pvp && band[me] !== NONE && band[other] !== NONE;
  return !areRivals && isPeaceable(world, me) && isPeaceable(world, other);
}

/** Sneaking, and not yet exposed. */
export function isUnseen(world: World, me: Creature): boolean {
  const sneak = world.creatures.sneak[me];
  return sneak === Sneak.Hidden || sneak === Sneak.Noticed;
}

/** Villagers and guards stay where they are, so their herds neither split nor merge. */
export function isSettled(world: World, me: Creature): boolean {
  return world.creatures.role[me] === Role.Guard || (world.creatures.flags[me] & Flag.HasHome) !== 0;
}

/** Grazers, and wild people, who gather whether or not they also hunt. */
export function forages(world: World, me: Creature): boolean {
  return traitsOfSpecies(world, world.creatures.species[me]).eats !== 'meat';
}

/** Predators, and neutral people who have no home to feed them. */
export function huntsForItself(world: World, me: Creature): boolean {
  const traits = traitsOf(world, me);
  return traits.eats === 'meat' || (traits.eats === 'both' && !hasFlag(world, me, Flag.HasHome));
}

export function isAlive(world: World, me: Creature): boolean {
  return world.creatures.life[me] === Life.Alive;
}

export function hasFlag(world: World, me: Creature, flag: Flag): boolean {
  return (world.creatures.flags[me] & flag) !== 0;
}
