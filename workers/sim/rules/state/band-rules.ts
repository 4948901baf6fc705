import type { Role } from './tables/codes.ts';

/** A kind of group that a band may meet. */
export interface Encounter {
  name: string;
  species: string;
  role: Role;
  /** How likely it is beside the others, by the name of the cover that the lead stands in. */
  weights: Record<string, number>;
  /** Whether one arrives when the world has none near, and how many then. */
  arrives: boolean;
  least: number;
  most: number;
}

export const MAX_ENCOUNTERS = 32;

/** Those that can be left out are then off. */
export interface BandRules {
  pvp: boolean;
  /** Whether a band makes camp while its players are away. */
  camps: boolean;
  /** Ticks from a wipe to starting again. */
  respawn: number;
  upkeep?: boolean;
  growth?: boolean;
  hoards?: boolean;
  encounters?: Encounter[] | false;
}
