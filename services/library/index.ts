/** What `steppe` exports: worlds that a script makes and steps, with no server. */
export type { Rect, SnapshotCreature } from '../../proto/messages.ts';
export type { WorldEvent } from '../../workers/sim/world/events.ts';
export type { Verdict } from '../../workers/sim/world/inputs.ts';
export { InputError } from '../input-error.ts';
export type { Scenario } from '../scenario/schema.ts';
export { createWorld, type WorldOptions } from './create-world.ts';
export type { BandOrder, StepResult, World } from './world.ts';
