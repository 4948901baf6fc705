import {
  COVER_NAMES,
  type Encounter,
  MAX_ENCOUNTERS,
  ROLE_NAMES,
  SHIPPED_ENCOUNTERS,
  type SpeciesPlan,
  traitsOfPlan,
} from '../../workers/sim/index.ts';
import type { Place } from './input/source.ts';
import { suggest } from './input/suggest.ts';
import type { EncounterFields, Scenario } from './schema.ts';
import { indexOfSpecies } from './species/species.ts';

const ROLES_OF_PEOPLE = ['neutral', 'hostile', 'thief'];

function readEncounter(name: string, fields: EncounterFields, place: Place, all: SpeciesPlan[]): Encounter {
  const shipped = SHIPPED_ENCOUNTERS.find((one) => one.name === name);
  const species = fields.species ?? shipped?.species;
  if (species === undefined) {
    const names = SHIPPED_ENCOUNTERS.map((one) => one.name);
    return place.fail(`give a "species", or name a shipped encounter. ${suggest(name, names)}`);
  }
  const { isPerson } = traitsOfPlan(
    all[
      indexOfSpecies(
        place.at('species'),
        species,
        all.map((one) => one.name),
      )
    ],
  );
  const roles = isPerson ? ROLES_OF_PEOPLE : ['wild'];
  const inherited = shipped && ROLE_NAMES[shipped.role];
  const role = fields.role ?? (inherited && roles.includes(inherited) ? inherited : isPerson ? 'neutral' : 'wild');
  if (!roles.includes(role)) place.at('role').fail(`"${species}" cannot be ${role}. Use ${roles.join(', or ')}.`);
  const { count = [shipped?.least ?? 1, shipped?.most ?? 1], weight = shipped?.weights ?? 1, arrives = true } = fields;
  const [least, most] = typeof count === 'number' ? [count, count] : count;
  if (least > most) place.at('count').fail(`give the smaller number first: [${most}, ${least}].`);
  const weights = Object.fromEntries(
    COVER_NAMES.map((cover) => [cover, typeof weight === 'number' ? weight : (weight[cover] ?? 0)]),
  );
  return { name, species, role: ROLE_NAMES.indexOf(role), weights, arrives, least, most };
}

/** A table that lists nothing, or only takes encounters out, stands for the rest of the shipped one. */
export function readEncounters(
  given: NonNullable<Scenario['encounters']>,
  place: Place,
  species: SpeciesPlan[],
): Encounter[] | false {
  if (given === false) return false;
  const listed = Object.entries(given === true ? {} : given);
  const names = SHIPPED_ENCOUNTERS.map(({ name }) => name);
  for (const [name, fields] of listed)
    if (fields === false && !names.includes(name))
      place.at(name).fail(`there is no such shipped encounter to leave out. ${suggest(name, names)}`);
  const wanted = listed.filter(([, fields]) => fields !== false);
  if (wanted.length > MAX_ENCOUNTERS)
    place.fail(`there are ${wanted.length} encounters, and the most is ${MAX_ENCOUNTERS}.`);
  if (wanted.length === 0) return SHIPPED_ENCOUNTERS.filter(({ name }) => !listed.some(([left]) => left === name));
  return wanted.map(([name, fields]) =>
    readEncounter(name, typeof fields === 'object' ? fields : {}, place.at(name), species),
  );
}
