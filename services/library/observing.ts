import type { GoalReport } from '../../proto/goals.ts';
import { reportGoal } from '../../workers/queries/goals.ts';
import type { World } from '../../workers/sim/index.ts';
import { ACTIONS, ordersOf, type PlainOrder } from '../../workers/training/actions.ts';
import { viewOfBand } from '../../workers/training/band-view.ts';
import type { ObservationArrays } from '../../workers/training/observation.ts';
import { layoutOf, openRecord, writeView } from '../../workers/training/records.ts';
import { InputError } from '../input-error.ts';

/** What a band can see. docs/training.md describes the arrays. */
export interface Observation extends ObservationArrays {
  tick: number;
  /** Of the creature in each row of `members` and of `creatures`, or 0. */
  memberIds: Float64Array;
  creatureIds: Float64Array;
  goal?: GoalReport;
}

export function observe(world: World, band: number, roster: number[]): Observation {
  const record = openRecord(layoutOf(roster.length));
  writeView(viewOfBand(world, band, roster, roster.length), record);
  const { members, creatures, ground, mask, memberIds, creatureIds } = record;
  const arrays = { members, creatures, ground, band: record.band, mask, memberIds, creatureIds };
  return { tick: world.tick, ...arrays, goal: reportGoal(world, band) };
}

export function ordersFor(world: World, band: number, roster: number[], actions: ArrayLike<number>): PlainOrder[] {
  const isAction = (code: number) => Number.isInteger(code) && code >= 0 && code < ACTIONS.length;
  if (actions?.length !== roster.length || !Array.from(actions).every(isAction))
    throw new InputError(`Give ${roster.length} actions, each a whole number from 0 to ${ACTIONS.length - 1}.`);
  return ordersOf(viewOfBand(world, band, roster, roster.length), actions);
}
