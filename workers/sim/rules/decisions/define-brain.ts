import type { BrainTraits } from '../state/rulebook.ts';
import type { Action, ROLE_NAMES, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Conditions and actions are told their line's rule, since a threshold is wider for one that is already acting on it. */
type LineFunction<Result> = (world: World, me: Creature, rule: Rule) => Result;

export interface BrainLine {
  /** The name that traces and "why" show. */
  readonly rule: string;
  /** Words for the viewer. */
  readonly says: string;
  /** A line without one always holds. */
  readonly when?: LineFunction<boolean>;
  readonly do?: LineFunction<Action>;
  /** In place of `do`: lines that are asked only if this one holds. If none of them does, the list goes on. */
  readonly lines?: readonly BrainLine[];
}

export interface Brain {
  readonly name: string;
  /** The roles that bring it. */
  readonly roles: readonly string[];
  /** A species can have a brain that gives this: how the viewer draws such a species by default. */
  readonly figure?: string;
  readonly traits: BrainTraits;
  /** In order of priority. The first that holds acts, and ends the turn. */
  readonly lines: readonly BrainLine[];
}

type Declared = Omit<Brain, 'roles' | 'traits'> & {
  roles?: (typeof ROLE_NAMES)[number][];
  traits?: Partial<BrainTraits>;
};

export function defineBrain({ roles = [], traits, ...brain }: Declared): Brain {
  const last = brain.lines.at(-1);
  if (!last?.do || last.when) throw new Error(`The last line of the brain "${brain.name}" needs a "do" and no "when".`);
  const usual = {
    eats: 'plants',
    meetsThreat: 'by-strength',
    isGrazer: false,
    isPerson: false,
    hasReflexes: true,
    isStill: false,
  } as const;
  return { ...brain, roles, traits: { ...usual, ...traits } };
}
