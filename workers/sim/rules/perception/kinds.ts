import { Life, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { Area, World } from '../state/world.ts';
import { flies } from './sides.ts';

/**
 * Each index cell knows which kinds of creature it holds, one bit a kind, so that a search passes over a whole herd
 * of no interest at once. Wild species share the low bits when there are many: a mask only narrows a search.
 */
const LAND_BITS = 16;
const FLIER_BITS = 8;

export const enum Kind {
  WildOnLand = 0xffff,
  WildFlier = 0xff_0000,
  /** Living, with a role other than wild. */
  LandWithRole = 0x100_0000,
  FlierWithRole = 0x200_0000,
  Carcass = 0x400_0000,
  WithRole = LandWithRole | FlierWithRole,
  /** Those that block each other. Fliers do not, even when down. */
  Body = WildOnLand | LandWithRole,
  Living = WildOnLand | WildFlier | WithRole,
  Any = Living | Carcass,
}

export function kindOfSpecies(world: World, species: number): number {
  return 1 << (world.species.flies[species] === 1 ? LAND_BITS + (species % FLIER_BITS) : species % LAND_BITS);
}

export function kindOf(world: World, me: Creature): number {
  const { life, role, species } = world.creatures;
  if (life[me] === Life.Carcass) return Kind.Carcass;
  if (role[me] === Role.Wild) return kindOfSpecies(world, species[me]);
  return flies(world, me) ? Kind.FlierWithRole : Kind.LandWithRole;
}

export function areaAround(x: number, z: number, range: number, kinds: number = Kind.Any): Area {
  return { x0: x - range, z0: z - range, x1: x + range, z1: z + range, kinds };
}
