import { FAR } from '../../engine/math/units.ts';
import { deepFrozen } from '../../engine/tables/codes.ts';
import { NONE } from '../../engine/tables/table.ts';
import { COVER_NAMES } from '../../engine/terrain/cover-kinds.ts';
import { BRAIN_NAMES, BRAINS, type NumberedBrain, RULE_NAMES } from '../decisions/brain-list.ts';
import { isSteady } from '../decisions/steady.ts';
import { SEASON_NAMES } from '../life/calendar.ts';
import type { BrainPlan, ConditionPlan, LinePlan } from '../state/brain-plans.ts';
import { codeOf } from '../state/stored-names.ts';
import type { World } from '../state/world.ts';
import { CONDITIONS, type Condition } from './conditions.ts';
import { actOnLine, askLine, type DataLine, LINE_ACTIONS } from './lines.ts';
import type { Sighting } from './sighting.ts';

/** Turns a world's plans of brains into the structure that a shipped brain has. */

/** The names that the plans add to the shipped ones. */
export function ownRulesOf(plans: readonly BrainPlan[]): string[] {
  const names = plans.flatMap(({ lines }) => lines.map(({ rule }) => rule));
  return [...new Set(names)].filter((name) => !RULE_NAMES.includes(name));
}

/** Farther than any setting lets a creature see, with room to be widened. */
const ANY_RANGE = FAR >> 4;
const NOWHERE = { x0: 0, z0: 0, x1: 0, z1: 0 };
const CODES: Record<string, readonly string[]> = { 'in-cover': COVER_NAMES, season: SEASON_NAMES };

function conditionOf(
  { kind, isNegated, name = '', limit = 0, rect = NOWHERE }: ConditionPlan,
  ownRule: number,
): Condition {
  const holds = CONDITIONS[kind];
  if (!holds) throw new Error(`The world uses the condition "${kind}", which this version of Steppe does not have.`);
  return {
    holds,
    isNegated,
    isSteady: isSteady(holds),
    label: `in ${name}`,
    code: CODES[kind]?.indexOf(name) ?? 0,
    limit,
    rect,
    ownRule,
  };
}

function sightingOf(world: World, line: LinePlan, place: number): Sighting | undefined {
  const sees = line.when.find(isSighting);
  if (!sees) return undefined;
  const { isNegated, name = '', species = NONE, limit = ANY_RANGE } = sees;
  return {
    place,
    isNegated,
    label: `${name} in sight`,
    species,
    role: species === NONE ? codeOf(world.rulebook.names, 'role', name) : NONE,
    range: limit,
    wantsFoe: line.subject === 'seen' && (line.do === 'attack' || line.do === 'hunt'),
  };
}

export function isSighting({ kind }: ConditionPlan): boolean {
  return kind === 'sees-species' || kind === 'sees-role';
}

function brainOf(world: World, { name, like, lines }: BrainPlan): NumberedBrain {
  const notesPlace = lines.some(({ when }) => when.some(isSighting));
  const codeOfRule = ({ rule }: LinePlan) => codeOf(world.rulebook.names, 'rule', rule);
  const lineOf = (line: LinePlan, index: number): DataLine => ({
    rule: line.rule,
    code: codeOfRule(line),
    // Each condition answers for itself, once it is reached.
    asksSteadily: true,
    actsSteadily: isSteady(LINE_ACTIONS[line.do]),
    says: line.says,
    when: line.when.length > 0 ? askLine : undefined,
    do: actOnLine,
    lines: [],
    place: index + 1,
    conditions: line.when
      .filter((condition) => !isSighting(condition))
      .map((condition) => conditionOf(condition, codeOfRule(line))),
    sighting: sightingOf(world, line, index + 1),
    notesPlace,
    flees: line.do === 'flee',
    act: LINE_ACTIONS[line.do],
    subject: line.subject,
    distance: line.distance ?? 0,
    points: (line.points ?? []).map(({ x, z }) => ({ x, z })),
    isLoop: line.do === 'patrol',
  });
  return { name, roles: [], traits: BRAINS[BRAIN_NAMES.indexOf(like)].traits, lines: lines.map(lineOf) };
}

/** Sets this thread's brains, and its names of rules. */
export function loadBrains(world: World, plans: readonly BrainPlan[] | undefined): void {
  if (!plans) return;
  world.brainPlans = plans;
  const { rulebook } = world;
  const rule = [...RULE_NAMES, ...ownRulesOf(plans)];
  world.rulebook = deepFrozen({ ...rulebook, names: { ...rulebook.names, rule } });
  world.dataBrains = deepFrozen(plans.map((plan) => brainOf(world, plan)));
}
