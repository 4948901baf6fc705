/** What `steppe` exports: worlds that a script makes and steps, with no server. */

export type { GoalReport } from '../../proto/goals.ts';
export type { Rect, SnapshotCreature } from '../../proto/messages.ts';
export type { MovedBody } from '../../proto/schemas.ts';
export type { Verdict, WorldEvent } from '../../workers/sim/index.ts';
export { ACTIONS } from '../../workers/training/actions.ts';
export { FEATURES } from '../../workers/training/observation.ts';
export type { CreatureFields, NewWall, SettingFields } from '../edits/read-edits.ts';
export { InputError } from '../input-error.ts';
export type { CreatureEntry, Scenario } from '../scenario/schema.ts';
export { createWorld, type WorldOptions } from './create-world.ts';
export type { Observation } from './observing.ts';
export type { BandOrder, EditResult, StepResult, World } from './world.ts';
