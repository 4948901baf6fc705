import { capitalised } from '../../../proto/words.ts';
import {
  BRAIN_NAMES,
  type BrainPlan,
  brainNamed,
  type ConditionPlan,
  FOOT,
  isSighting,
  type LinePlan,
  MAX_BRAIN_LENGTH,
  REFLEXES,
  speciesOf,
  type World,
  whyBrainsDoNotFit,
} from '../../../workers/sim/index.ts';
import type { Place } from '../input/source.ts';
import { type Quantity, readLength, readPoint } from '../quantities.ts';
import { readCondition, type Surroundings } from './conditions.ts';
import { checkReachable, implies } from './reachability.ts';
import type { BrainEntry, LineEntry } from './schema.ts';
import { ACTION_VOCABULARY, OPTION_KEYS, PLAIN_CONDITIONS } from './vocabulary.ts';

/** Other rules act on these names, or show them with a meaning of their own. */
const RESERVED_RULES = ['none', 'dead', 'order', 'activity', ...REFLEXES.map(({ rule }) => rule)];
/** Grazing goes on with whatever was last done under one of these names. */
const ACTIONS_FOR_RULE = new Map([
  ['graze', ['graze']],
  ['tired', ['rest', 'stand', 'graze']],
]);
const CONDITION_FOR_SUBJECT = { target: 'has-target', threat: 'has-threat', alarm: 'alarmed' };
/** In feet. */
const FOLLOW_DISTANCE = 30;

/** A line without a name takes its action's, with a number if that is taken. */
function nameRules(entries: LineEntry[], place: Place): string[] {
  const taken = new Set<string>();
  entries.forEach(({ rule, do: action }, index) => {
    if (rule === undefined) return;
    const here = place.at(index, 'rule');
    if (taken.has(rule)) here.fail(`an earlier line is called "${rule}". Give this one another name.`);
    if (RESERVED_RULES.includes(rule) || ACTIONS_FOR_RULE.get(rule)?.includes(action) === false)
      here.fail(`"${rule}" is the name of a built-in rule. Give this line another name.`);
    taken.add(rule);
  });
  return entries.map(({ rule, do: action }) => {
    if (rule !== undefined) return rule;
    let name = action;
    for (let number = 2; taken.has(name); number++) name = `${action}-${number}`;
    taken.add(name);
    return name;
  });
}

function readPoints({ do: action, at, points }: LineEntry, place: Place, { extent }: Surroundings): LinePlan['points'] {
  const read = (point: Quantity[], here: Place) => {
    const [x, z] = readPoint(here, point, extent);
    return { x, z };
  };
  if (points && at !== undefined) place.at('at').fail('the line has "points" too. Remove one of them.');
  if (Array.isArray(at)) return [read(at, place.at('at'))];
  if (!points) return place.fail(`${action} needs "points", such as [[100, 100], [400, 100]].`);
  return points.map((point, index) => read(point, place.at('points', index)));
}

function readDistance({ at = FOLLOW_DISTANCE }: LineEntry, place: Place, { sightRange }: Surroundings): number {
  if (Array.isArray(at)) return place.at('at').fail('follow takes a distance, and not a point. Give one such as 80.');
  return readLength(place.at('at'), at, 0, sightRange / FOOT);
}

function readSubject(entry: LineEntry, sees: ConditionPlan | undefined, place: Place): LinePlan['subject'] {
  const usual = ACTION_VOCABULARY[entry.do].subject;
  if (entry.subject === 'alarm' && entry.do !== 'flee')
    place.at('subject').fail('an alarm can only be fled from. Give target or threat.');
  return entry.subject ?? (usual && sees && !sees.isNegated ? 'seen' : usual);
}

function readLine(entry: LineEntry, rule: string, place: Place, like: string, around: Surroundings): LinePlan {
  const { takes = [], needsPredator } = ACTION_VOCABULARY[entry.do];
  for (const key of OPTION_KEYS)
    if (entry[key] !== undefined && !takes.includes(key))
      place.at(key).fail(`${entry.do} takes no "${key}". Remove it.`);
  if (needsPredator && brainNamed(like)?.traits.eats !== 'meat')
    place.at('do').fail(`an animal that lives on plants cannot ${entry.do} meat. Give the brain "like: predator".`);
  const given = (entry.when ?? []).map((one, index) => readCondition(one, place.at('when', index), like, around));
  const [sees, another] = given.map(({ plan }) => plan).filter(isSighting);
  if (another) place.at('when').fail('a line has at most one "sees". Put the other in a line of its own.');

  // An action that is done to somebody needs there to be one.
  const subject = readSubject(entry, sees, place);
  const need = entry.do === 'eat' ? 'sees-carcass' : subject && subject !== 'seen' && CONDITION_FOR_SUBJECT[subject];
  const needed = need ? [readCondition(need, place, like, around)] : [];
  const all = [...given, ...needed.filter((one) => !given.some(({ plan }) => implies(plan, one.plan)))];
  return {
    rule,
    says: entry.says ?? capitalised(all.map(({ says }) => says).join(' and ') || `nothing better: ${entry.do}`),
    when: all.map(({ plan }) => plan),
    do: entry.do,
    subject,
    distance: entry.do === 'follow' ? readDistance(entry, place, around) : undefined,
    points: takes.includes('points') ? readPoints(entry, place, around) : undefined,
  };
}

function needsPredator({ do: action, when = [] }: LineEntry): boolean {
  const words = [ACTION_VOCABULARY[action], ...when.map((one) => PLAIN_CONDITIONS.get(String(one)))];
  return action === 'hunt' || words.some((word) => word?.needsPredator);
}

function likeOf({ rules, like }: BrainEntry): string {
  return like ?? (rules.some(needsPredator) ? 'predator' : 'stands-its-ground');
}

/** All that species need to know of the brains, which are read after them. */
export function likesOf(given: Record<string, BrainEntry> = {}): Pick<BrainPlan, 'name' | 'like'>[] {
  return Object.entries(given).map(([name, entry]) => ({ name, like: likeOf(entry) }));
}

/** `text` is what the entry was parsed from, if that is to be kept. */
export function readBrain(
  name: string,
  entry: BrainEntry,
  place: Place,
  around: Surroundings,
  text?: string,
): BrainPlan {
  if (BRAIN_NAMES.includes(name))
    place.fail(`"${name}" is a shipped brain, which cannot change. Give yours another name.`);
  const [{ rules }, like] = [entry, likeOf(entry)];
  const names = nameRules(rules, place.at('rules'));
  const lines = rules.map((line, index) => readLine(line, names[index], place.at('rules', index), like, around));
  checkReachable(lines, place.at('rules'));
  const plan = { name, like, lines, written: { rules, text } };
  if (JSON.stringify(plan).length > MAX_BRAIN_LENGTH)
    place.fail(
      `this brain takes more than ${MAX_BRAIN_LENGTH} characters to store. Shorten its comments or its points.`,
    );
  return plan;
}

export function readBrains(given: Record<string, BrainEntry> = {}, place: Place, around: Surroundings): BrainPlan[] {
  const plans = Object.entries(given).map(([name, entry]) => readBrain(name, entry, place.at(name), around));
  const problem = whyBrainsDoNotFit(plans);
  return problem ? place.fail(problem) : plans;
}

/** What a brain for a running world may name. */
export function surroundingsOf(world: World): Surroundings {
  return {
    species: speciesOf(world).map(({ name }) => name),
    zones: world.plan.zones ?? [],
    extent: world.terrain,
    sightRange: world.settings.sightRange,
  };
}
