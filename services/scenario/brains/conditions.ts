import { inWords, withArticle } from '../../../proto/words.ts';
import {
  brainNamed,
  COVER_NAMES,
  type ConditionPlan,
  FOOT,
  ROLE_NAMES,
  WHOLE,
  type WorldPlan,
} from '../../../workers/sim/index.ts';
import type { Place } from '../input/source.ts';
import { suggest } from '../input/suggest.ts';
import { type Extent, type Quantity, readLength } from '../quantities.ts';
import type { ConditionEntry } from './schema.ts';
import { KEYED_CONDITIONS, PLAIN_CONDITIONS } from './vocabulary.ts';

/** What a brain may name. */
export interface Surroundings {
  species: readonly string[];
  zones: NonNullable<WorldPlan['zones']>;
  extent: Extent;
  /** In the simulation's units. */
  sightRange: number;
}

export interface ReadCondition {
  plan: ConditionPlan;
  /** For the viewer, in lower case. */
  says: string;
}

/** With the words for when it holds, and for when it does not. */
type Positive = [Omit<ConditionPlan, 'isNegated'>, [string, string]];

function readPlain(name: string, place: Place, like: string): Positive {
  if (Object.hasOwn(KEYED_CONDITIONS, name))
    place.fail(`"${name}" needs a value. Write it as in ${KEYED_CONDITIONS[name as 'in'].example}.`);
  const word =
    PLAIN_CONDITIONS.get(name) ??
    place.fail(`there is no condition "${name}". ${suggest(name, [...PLAIN_CONDITIONS.keys()])}`);
  const traits = brainNamed(like)?.traits;
  if (word.needsPredator && traits?.eats !== 'meat')
    place.fail(`"${name}" never holds for an animal that eats plants. Give the brain "like: predator".`);
  if (name === 'alarmed' && traits?.meetsThreat !== 'flee')
    place.fail('only shy herds raise the alarm. Give the brain "like: keeps-its-distance".');
  return [{ kind: name === 'hungry' && traits?.eats !== 'meat' ? 'underfed' : name }, word.says];
}

function readSees(name: string, range: Quantity | undefined, place: Place, around: Surroundings): Positive {
  const known = [...around.species, ...ROLE_NAMES];
  if (!known.includes(name)) place.at('sees').fail(`there is no species or role "${name}". ${suggest(name, known)}`);
  const isSpecies = around.species.includes(name);
  const limit = range === undefined ? undefined : readLength(place.at('within'), range, 1, around.sightRange / FOOT);
  const noun = isSpecies ? inWords(name) : `${name} creature`;
  const near = limit === undefined ? '' : ` within ${Math.round(limit / FOOT)} ft`;
  return [
    {
      kind: isSpecies ? 'sees-species' : 'sees-role',
      name,
      limit,
      species: isSpecies ? around.species.indexOf(name) : undefined,
    },
    [`sees ${withArticle(noun)}${near}`, `sees no ${noun}${near}`],
  ];
}

function readIn(name: string, place: Place, { zones }: Surroundings): Positive {
  const zone = zones.find((one) => one.name === name);
  if (zone) {
    const { x0, z0, x1, z1 } = zone;
    return [{ kind: 'in-zone', name, rect: { x0, z0, x1, z1 } }, [`in ${inWords(name)}`, `not in ${inWords(name)}`]];
  }
  const known = [...COVER_NAMES, ...zones.map((one) => one.name)];
  if (!known.includes(name)) place.fail(`there is no cover or zone "${name}". ${suggest(name, known)}`);
  const where = `in ${name === 'open' ? 'the open' : inWords(name)}`;
  return [{ kind: 'in-cover', name }, [where, `not ${where}`]];
}

function readKeyed(entry: Exclude<ConditionEntry, string>, place: Place, around: Surroundings): Positive {
  const { sees, season, 'health-under': share = 1 } = entry;
  if (sees !== undefined) return readSees(sees, entry.within, place, around);
  if (entry.in !== undefined) return readIn(entry.in, place.at('in'), around);
  if (season !== undefined) return [{ kind: 'season', name: season }, [`it is ${season}`, `it is not ${season}`]];
  const percent = `${Math.round(100 * share)}% health`;
  return [{ kind: 'health-under', limit: Math.round(share * WHOLE) }, [`under ${percent}`, `at ${percent} or more`]];
}

function checkOneCondition(entry: Exclude<ConditionEntry, string>, place: Place): void {
  if (entry.within !== undefined && entry.sees === undefined)
    place.at('within').fail(`this goes with "sees". Write it as in ${KEYED_CONDITIONS.sees.example}.`);
  const given = Object.keys(entry).filter((key) => key !== 'within');
  if (given.length === 0) place.fail('this condition is empty. Remove it.');
  if (given.length > 1) place.fail(`"${given.join('" and "')}" are separate conditions. Give each its own braces.`);
}

export function readCondition(
  entry: ConditionEntry,
  place: Place,
  like: string,
  around: Surroundings,
  isNegated = false,
): ReadCondition {
  if (typeof entry !== 'string') checkOneCondition(entry, place);
  if (typeof entry !== 'string' && entry.not !== undefined)
    return readCondition(entry.not, place.at('not'), like, around, true);
  const [plan, words] = typeof entry === 'string' ? readPlain(entry, place, like) : readKeyed(entry, place, around);
  return { plan: { ...plan, isNegated }, says: words[Number(isNegated)] };
}
