import type { Creature } from '../world/creatures.ts';
import { Life, Role } from '../world/words.ts';
import type { World } from '../world/world.ts';

/**
 * Each index cell knows which kinds of creature it holds, one bit a kind, so that a search passes over a whole herd
 * of no interest at once. Wild species share the low bits when there are many: a mask only narrows a search.
 */
const WILD_BITS = 24;

export const enum Kind {
  Wild = 0xff_ffff,
  /** Any living creature with a role other than wild. */
  WithRole = 1 << 24,
  Carcass = 1 << 25,
  Living = Wild | WithRole,
  Any = Living | Carcass,
}

export function kindOfSpecies(species: number): number {
  return 1 << (species % WILD_BITS);
}

export function kindOf(world: World, me: Creature): number {
  const { life, role, species } = world.creatures;
  if (life[me] === Life.Carcass) return Kind.Carcass;
  return role[me] === Role.Wild ? kindOfSpecies(species[me]) : Kind.WithRole;
}
