import { codesOf } from '../../../engine/tables/codes.ts';

/** How a task ended: well, up to `finished`, and after that badly. */
export const OUTCOME_NAMES = [
  'none',
  'killed',
  'safe',
  'finished',
  'unreachable',
  'too-far',
  'blocked',
  'target-gone',
  'target-lost',
  'no-target',
  'leash',
  'danger',
  'no-meat',
  'no-room',
  'outrun',
  'out-of-reach',
  'too-hurt',
  'trail-lost',
  'hoard-empty',
  'has-camp',
] as const;
export const Outcome = codesOf(OUTCOME_NAMES);
export type Outcome = number;

/** The code of the order of one that has no task. */
export const NO_TASK = 0;

/** Which weapon it has been ordered to use. */
export const enum Style {
  Best = 0,
  Hand = 1,
  Missile = 2,
}

export const enum OrderStatus {
  None = 0,
  Active = 1,
  Suspended = 2,
  /** Done or failed: nothing more is reported. */
  Ended = 3,
}

export const enum RouteStatus {
  Idle = 0,
  /** The straight way is open. */
  Straight = 1,
  /** Waiting for the planner. */
  Wanted = 2,
  Following = 3,
  /** Following the first waypoints of a route that has too many to store. */
  Partial = 4,
  // From here on there is no way.
  Unreachable = 5,
  TooFar = 6,
  Blocked = 7,
}
