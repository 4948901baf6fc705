import { NOBODY } from '../../engine/tables/table.ts';
import { attack, huntDown } from '../decisions/actions/attack.ts';
import { eat } from '../decisions/actions/eat.ts';
import { flee, fleeAlarm } from '../decisions/actions/flee.ts';
import { graze } from '../decisions/actions/graze.ts';
import { rest, stand } from '../decisions/actions/intend.ts';
import { roam } from '../decisions/actions/roam.ts';
import type { NumberedLine } from '../decisions/brain-list.ts';
import { isFleeingBy } from '../decisions/conditions/thresholds.ts';
import { declareSteady, NOT_STEADY, steadiness } from '../decisions/steady.ts';
import type { LinePlan } from '../state/brain-plans.ts';
import { type Action, Flag, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import type { Condition } from './conditions.ts';
import { holdsBySight, type Sighting, seen } from './sighting.ts';
import { followAt, type Itinerary, visitPoints } from './walking.ts';

/**
 * A line from a plan. Its `when` and `do` are the two methods here, which read the rest from the line itself, so the
 * compiler makes a copy of them for each line, with all of this as constants.
 */
export interface DataLine extends NumberedLine, Itinerary {
  readonly conditions: readonly Condition[];
  readonly sighting: Sighting | undefined;
  /** Whether any line of its brain has a sighting, which needs to know the line that acted last. */
  readonly notesPlace: boolean;
  readonly flees: boolean;
  readonly act: (world: World, me: Creature, rule: Rule, line: DataLine) => Action;
  readonly subject: LinePlan['subject'];
  readonly distance: number;
}

/** No creature is acting on this, so nothing is widened: that would make a negated condition flip. */
const NO_RULE = -1;

function allHold(world: World, me: Creature, rule: Rule, line: DataLine): boolean {
  for (const condition of line.conditions) {
    const { holds, isNegated, isSteady } = condition;
    if (!isSteady) steadiness.margin = NOT_STEADY;
    if (holds(world, me, isNegated ? NO_RULE : rule, condition) === isNegated) return false;
  }
  return line.sighting === undefined || holdsBySight(world, me, line.sighting);
}

export function askLine(this: DataLine, world: World, me: Creature, rule: Rule): boolean {
  if (this.subject === 'seen') seen.subject = NOBODY;
  return allHold(world, me, rule, this) || (this.flees && isFleeingBy(world, me, rule));
}

export function actOnLine(this: DataLine, world: World, me: Creature, rule: Rule): Action {
  const { act, notesPlace, place } = this;
  if (notesPlace) world.creatures.line[me] = place;
  return act(world, me, rule, this);
}

function subjectOf({ creatures }: World, me: Creature, { subject }: DataLine): Creature {
  if (subject === 'seen') return seen.subject;
  return subject === 'threat' ? creatures.threat[me] : creatures.target[me];
}

/** With this flag `look` judges how the chase is going, as it does for a target. */
function foeOf(world: World, me: Creature, line: DataLine): Creature {
  if (line.subject === 'seen') world.creatures.flags[me] |= Flag.Holds;
  return subjectOf(world, me, line);
}

/** Grazing keeps its course by its own rule's name, so it is lent that name. */
function grazeByLine(world: World, me: Creature, own: Rule): Action {
  const { rule } = world.creatures;
  const before = rule[me];
  if (before === own) rule[me] = Rule.Graze;
  const action = graze(world, me);
  if (rule[me] === Rule.Graze) rule[me] = own;
  // It has begun to rest, which may change how wide a threshold is.
  else if (rule[me] !== before) steadiness.margin = NOT_STEADY;
  return action;
}

export const LINE_ACTIONS: Readonly<Record<string, DataLine['act']>> = {
  stand,
  rest,
  graze: grazeByLine,
  roam,
  eat,
  hunt: (world, me, rule, line) => huntDown(world, me, rule, foeOf(world, me, line)),
  attack: (world, me, rule, line) => attack(world, me, rule, foeOf(world, me, line)),
  flee: (world, me, rule, line) =>
    line.subject === 'alarm' ? fleeAlarm(world, me, rule) : flee(world, me, rule, subjectOf(world, me, line)),
  follow: (world, me, rule, line) => followAt(world, me, rule, subjectOf(world, me, line), line.distance),
  goto: visitPoints,
  patrol: visitPoints,
};

declareSteady(grazeByLine);
