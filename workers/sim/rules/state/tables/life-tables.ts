import { countAlong } from '../../../engine/math/units.ts';
import { codesOf } from '../../../engine/tables/codes.ts';
import { cache, state } from '../../../engine/tables/table.ts';

/** A pasture is 1,024 ft a side. */
export const PASTURE_SHIFT = 18;

export const PASTURE_COLUMNS = {
  /** How far short of a full stand it was when last grazed, in hundredths, and when that was. */
  eaten: state('i32'),
  grazedAt: state('i32'),
  /** Its growth as a share of open ground's, plus one. Zero until it is first needed. */
  fertility: cache('i32'),
};

export function pasturesAlong(length: number): number {
  return countAlong(length, PASTURE_SHIFT);
}

export const LEDGER_COLUMNS = {
  /** Those that the world began with. */
  start: state('f64'),
  births: state('f64'),
  /** Immigrants, spawned creatures and new band members. */
  arrivals: state('f64'),
  predation: state('f64'),
  fight: state('f64'),
  starvation: state('f64'),
  age: state('f64'),
  scenario: state('f64'),
  removed: state('f64'),
  /** Counted apart from the rest, so that the sum can be checked. */
  population: state('f64'),
};

export const SAMPLE_COLUMNS = {
  tick: state('i32'),
};

export const MAX_SAMPLES = 511;

export const LEDGER_ROWS_PER_SPECIES = MAX_SAMPLES + 1;

/** How people live. A place here is a row of the table, so new ones go at the end. */
export const WAYS_OF_LIFE = ['villager', 'wanderer', 'raider', 'thief', 'guard'] as const;
export const WayOfLife = codesOf(WAYS_OF_LIFE);

/** How many people live in each way: when the world first had any, and at the last census. */
export const PEOPLE_COLUMNS = {
  start: state('i32'),
  living: state('i32'),
};
