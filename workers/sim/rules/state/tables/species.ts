import { cache, named, state } from '../../../engine/tables/table.ts';

export const MAX_SPECIES = 64;

/** Figures are in the simulation's units: 1/256 ft, ticks, 1/65,536 of a turn and hundredths of a point. */
export const SPECIES_COLUMNS = {
  brain: named('brain'),
  flies: state('u8'),
  /** How high above the ground a flier cruises. */
  altitude: state('i32'),
  /** Length of a walking step. */
  walk: state('i32'),
  turnRate: state('i32'),
  hitPoints: state('i32'),
  radius: state('i32'),
  eye: state('i32'),
  damage: state('i32'),
  safeDistance: state('i32'),
  /** The heading along which its herds migrate. */
  direction: state('u16'),
  meat: state('i32'),
  /** The meat that takes it from hungry to full. */
  appetite: state('i32'),
  hungryAfter: state('i32'),
  /** How long it lasts once hungry. */
  starvesAfter: state('i32'),
  /** Ages, in thousandths of a year. */
  grownAt: state('i32'),
  lifespan: state('i32'),
  /** Young a year to one that is fed and has room, in thousandths. */
  births: state('i32'),
  /** How many to a square mile leave no room for more, in thousandths. */
  crowd: state('i32'),
  herdMin: state('i32'),
  herdMax: state('i32'),
  living: state('i32'),
  /** Kinds of creature that could be its target or its threat when it is wild. */
  heeds: cache('i32'),
  /** The place of its brain among the world's own, or NONE. `brain` is then the one that that is like. */
  dataBrain: cache('i16'),
};

/** Indexed by `pairOf`. */
export const RELATION_COLUMNS = {
  eats: state('u8'),
  tolerates: state('u8'),
};

export function pairOf(species: number, other: number): number {
  return species * MAX_SPECIES + other;
}

export type SpeciesFigures = Record<Exclude<keyof typeof SPECIES_COLUMNS, 'living' | 'heeds' | 'dataBrain'>, number>;

export interface SpeciesPlan {
  name: string;
  /** How a viewer draws it. */
  look: { figure: string; color: string };
  figures: SpeciesFigures;
  /** The name of its brain, if that is not a shipped one. */
  dataBrain?: string;
  diet: number[];
  tolerates: number[];
}

/** Room for MAX_SPECIES, each with the longest name, diet and list of those that it tolerates. */
export const MAX_SPECIES_TEXT = MAX_SPECIES * 2048;
