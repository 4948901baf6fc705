import { codesOf } from '../../../engine/tables/codes.ts';
import { state } from '../../../engine/tables/table.ts';

/** A place here is what a stored world holds, so new ones go at the end. */
export const GOAL_STATUSES = ['open', 'won', 'lost', 'timed-out'] as const;
export const GoalStatus = codesOf(GOAL_STATUSES);

/** What each band is to do. `kill` counts deaths, `meat` the most that it has carried, and `survive` seconds. */
export interface Goal {
  kind: 'kill' | 'meat' | 'reach' | 'survive';
  /** The count that a band starts with, and the one that wins. */
  start: number;
  needed: number;
  species?: number;
  /** A place in the plan's zones. */
  zone?: number;
  /** In ticks. */
  within?: number;
}

/** A row for each band, in a world with a goal. A row stops changing once its status is no longer open. */
export const GOAL_COLUMNS = {
  status: state('u8'),
  /** How far the count has risen from its start. */
  gained: state('i32'),
  /** Ticks since the band was made. */
  elapsed: state('i32'),
};
