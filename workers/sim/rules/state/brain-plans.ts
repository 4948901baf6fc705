import type { Rect } from '../../engine/terrain/rect.ts';
import type { SpeciesPlan } from './tables/species.ts';

/** A brain that a scenario or an admin has written. It is plain data, in the simulation's units. */
export interface BrainPlan {
  name: string;
  /** The shipped brain whose traits it takes. */
  like: string;
  lines: LinePlan[];
  /** As its author wrote it, to be shown again. The rules never read it. */
  written: { rules: object[]; text?: string };
}

export interface LinePlan {
  rule: string;
  says: string;
  /** All must hold. A `sees` comes last. */
  when: ConditionPlan[];
  do: string;
  /** Whom the action is done to. */
  subject?: 'seen' | 'target' | 'threat' | 'alarm';
  /** How far behind it follows. */
  distance?: number;
  points?: { x: number; z: number }[];
}

export interface ConditionPlan {
  kind: string;
  isNegated: boolean;
  /** The name of a species, role, cover, zone or season. */
  name?: string;
  /** A zone's. */
  rect?: Rect;
  /** For a species, its place in the world's list. */
  species?: number;
  /** A range, or a share of WHOLE. */
  limit?: number;
}

export const MAX_BRAINS = 32;
/** The characters of one plan, as JSON. */
export const MAX_BRAIN_LENGTH = 32_000;
export const MAX_BRAIN_TEXT = MAX_BRAINS * (MAX_BRAIN_LENGTH + 2);
/** Rule names that no shipped brain has. With the shipped ones, they must fit in a byte. */
export const MAX_OWN_RULES = 160;

/** The list with that brain in the place of its namesake, or else at the end. */
export function withBrain(plans: readonly BrainPlan[], plan: BrainPlan): BrainPlan[] {
  const place = plans.findIndex(({ name }) => name === plan.name);
  return place < 0 ? [...plans, plan] : plans.map((other, index) => (index === place ? plan : other));
}

/** Undefined if the species has a shipped brain. */
export function brainPlanOf(plans: readonly BrainPlan[], { dataBrain }: SpeciesPlan): BrainPlan | undefined {
  return plans.find(({ name }) => name === dataBrain);
}
