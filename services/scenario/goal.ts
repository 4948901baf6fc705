import type { Static } from 'typebox';
import { type Goal, TICKS_PER_SECOND, type WorldPlan } from '../../workers/sim/index.ts';
import { DURATION, integerIn, keys, NAME, optional } from './input/shapes.ts';
import type { Place } from './input/source.ts';
import { suggest } from './input/suggest.ts';
import { type Quantity, secondsOf, within } from './quantities.ts';

const KINDS = ['kill', 'meat', 'reach', 'survive'] as const;
const MAX_COUNT = 1_000_000;
const MAX_SECONDS = 365 * 86_400;

export const GOAL = keys(
  'a goal, such as {kill: hippidion, count: 1, within: 10min}',
  optional({
    kill: NAME,
    count: integerIn(1, MAX_COUNT),
    meat: integerIn(1, MAX_COUNT),
    reach: NAME,
    survive: DURATION,
    within: DURATION,
  }),
);

export type GoalEntry = Static<typeof GOAL>;
type Surroundings = Pick<WorldPlan, 'species' | 'zones' | 'settings'>;

const readSeconds = (place: Place, duration: Quantity) => within(place, secondsOf(duration), 1, MAX_SECONDS, 's');

function indexOfName(place: Place, what: string, wanted: string, list: readonly { name: string }[] = []): number {
  const names = list.map(({ name }) => name);
  if (!names.includes(wanted)) place.fail(`there is no ${what} "${wanted}". ${suggest(wanted, names)}`);
  return names.indexOf(wanted);
}

function readAim({ kill, count = 1, meat, reach, survive = 0 }: GoalEntry, place: Place, plan: Surroundings): Goal {
  if (kill !== undefined) {
    const species = indexOfName(place.at('kill'), 'species', kill, plan.species);
    return { kind: 'kill', start: 0, needed: count, species };
  }
  if (reach !== undefined)
    return { kind: 'reach', start: 0, needed: 1, zone: indexOfName(place.at('reach'), 'zone', reach, plan.zones) };
  if (meat === undefined)
    return { kind: 'survive', start: 0, needed: Math.round(readSeconds(place.at('survive'), survive)) };
  const start = plan.settings.startingMeat;
  if (meat <= start) place.at('meat').fail(`a band starts with ${start} meat. Give more than that.`);
  return { kind: 'meat', start, needed: meat };
}

export function readGoal(entry: GoalEntry, place: Place, plan: Surroundings): Goal {
  const kinds = KINDS.filter((kind) => entry[kind] !== undefined);
  if (kinds.length !== 1)
    place.fail(`give exactly one of ${KINDS.join(', ')}. It has ${kinds.join(' and ') || 'none'}.`);
  if (entry.count !== undefined && entry.kill === undefined) place.at('count').fail('this goes only with "kill".');
  const goal = readAim(entry, place, plan);
  if (entry.within === undefined) return goal;
  if (goal.kind === 'survive') place.at('within').fail('"survive" sets the time itself. Remove "within".');
  return { ...goal, within: Math.round(readSeconds(place.at('within'), entry.within) * TICKS_PER_SECOND) };
}
