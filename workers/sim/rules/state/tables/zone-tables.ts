import { state } from '../../../engine/tables/table.ts';
/** A row for each of the plan's zones. */
export const ZONE_COLUMNS = {
  /** 1 once its trigger has gone off. */
  hasFired: state('u8'),
};

/** Each watched creature in each zone, by zone and then by id. (x, z) is where it was last found there. */
export const OCCUPANT_COLUMNS = {
  zone: state('u16'),
  id: state('f64'),
  x: state('i32'),
  z: state('i32'),
};

/** The most zones that may watch one point. */
export const MAX_ZONE_OVERLAP = 8;
