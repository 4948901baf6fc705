import { deepFrozen } from '../../engine/tables/codes.ts';
import { NONE } from '../../engine/tables/table.ts';
import * as declared from '../brains/index.ts';
import type { BrainTraits } from '../state/rulebook.ts';
import { type Rule, SHARED_RULES } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { SpeciesPlan } from '../state/tables/species.ts';
import type { World } from '../state/world.ts';
import type { Brain, BrainLine } from './define-brain.ts';
import { REFLEX_LINES } from './reflexes.ts';
import { isSteady } from './steady.ts';

export interface NumberedLine extends BrainLine {
  readonly code: Rule;
  readonly asksSteadily: boolean;
  readonly actsSteadily: boolean;
  readonly lines: readonly NumberedLine[];
}

export interface NumberedBrain extends Brain {
  readonly lines: readonly NumberedLine[];
}

/** Those that species can have come first, so that the low bits of a code tell the common brains apart. */
const DECLARED: Brain[] = Object.values(declared).sort(
  (a, b) => Number(!a.figure) - Number(!b.figure) || (a.name < b.name ? -1 : 1),
);

function rulesOf(lines: readonly BrainLine[] = []): string[] {
  return lines.flatMap((line) => [line.rule, ...rulesOf(line.lines)]);
}

export const RULE_NAMES = [
  ...new Set([...SHARED_RULES, ...rulesOf(REFLEX_LINES), ...DECLARED.flatMap(({ lines }) => rulesOf(lines))]),
];

/** Every line gets every field, so that all have one shape to V8. */
function numbered(lines: readonly BrainLine[] = []): NumberedLine[] {
  return lines.map(({ rule, says, when, do: act, lines }) => ({
    rule,
    code: RULE_NAMES.indexOf(rule),
    asksSteadily: isSteady(when),
    actsSteadily: isSteady(act),
    says,
    when,
    do: act,
    lines: numbered(lines),
  }));
}

export const REFLEXES = deepFrozen(numbered(REFLEX_LINES));
export const BRAINS = deepFrozen(DECLARED.map((brain) => ({ ...brain, lines: numbered(brain.lines) })));
export const BRAIN_NAMES = BRAINS.map(({ name }) => name);
export const SPECIES_BRAIN_NAMES = BRAINS.filter(({ figure }) => figure).map(({ name }) => name);

/** By a species' name for it. */
export function brainNamed(name: string | undefined): Brain | undefined {
  return BRAINS.find((brain) => brain.name === name);
}

export function traitsOfPlan({ figures }: SpeciesPlan): BrainTraits {
  return BRAINS[figures.brain].traits;
}

/** Whether it thinks by one of the world's own brains. Only a wild animal does, and not one that is kept still. */
export function hasDataBrain(world: World, me: Creature): boolean {
  const { species, brain } = world.creatures;
  return (
    world.dataBrains.length > 0 &&
    world.species.dataBrain[species[me]] !== NONE &&
    brain[me] === world.species.brain[species[me]]
  );
}

export function dataBrainOf(world: World, me: Creature): NumberedBrain {
  return world.dataBrains[world.species.dataBrain[world.creatures.species[me]]] as NumberedBrain;
}

export function brainOfCreature(world: World, me: Creature): NumberedBrain {
  return hasDataBrain(world, me) ? dataBrainOf(world, me) : BRAINS[world.creatures.brain[me]];
}
