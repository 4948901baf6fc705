import { NONE } from '../../engine/tables/table.ts';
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

/** A thief is not one until it has been refused, and its role has changed. */
export function isHostilePerson(world: World, me: Creature): boolean {
  const role = world.creatures.role[me];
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

export function areAllies(world: World, me: Creature, other: Creature): boolean {
  const { band, herd } = world.creatures;
  if (band[me] !== NONE) return band[me] === band[other];
  return (
    (herd[me] !== NONE && herd[me] === herd[other]) || (isHostilePerson(world, me) && isHostilePerson(world, other))
  );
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
