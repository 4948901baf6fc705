import { MAX_SPECIES } from '../../../workers/sim/index.ts';
import { checkShape } from '../input/check-shape.ts';
import { type Place, readSource } from '../input/source.ts';
import { suggest } from '../input/suggest.ts';
import { type Scenario, SPECIES, type SpeciesFields } from '../schema.ts';
import { shippedFiles } from '../shipped.ts';

/** A species' fields after `extends` and changes, with where each was written. */
export interface SpeciesDraft {
  fields: SpeciesFields;
  place: Place;
  placeOf: Partial<Record<keyof SpeciesFields, Place>>;
}

export function draftOf(fields: SpeciesFields, place: Place): SpeciesDraft {
  const look = typeof fields.look === 'string' ? { look: { figure: fields.look } } : {};
  const placeOf = Object.fromEntries(Object.keys(fields).map((key) => [key, place.at(key)]));
  return { fields: { ...fields, ...look } as SpeciesFields, place, placeOf };
}

async function readSpeciesFile(file: string): Promise<SpeciesDraft> {
  const source = await readSource(file);
  return draftOf(checkShape(SPECIES, source), source.place);
}

export function overlay(base: SpeciesDraft | undefined, changes: SpeciesDraft): SpeciesDraft {
  const look = { ...(base?.fields.look as object), ...(changes.fields.look as object) };
  return {
    fields: { ...base?.fields, ...changes.fields, look },
    place: changes.place,
    placeOf: { ...base?.placeOf, ...changes.placeOf },
  };
}

let shipped: Promise<(readonly [string, SpeciesDraft])[]> | undefined;

/** The shipped species with the scenario's changes, then the scenario's new ones. */
export async function draftSpecies(given: Scenario['species'] = {}, place: Place): Promise<Map<string, SpeciesDraft>> {
  shipped ??= Promise.all(
    [...shippedFiles('species')].map(async ([name, file]) => [name, await readSpeciesFile(file)] as const),
  );
  const own = new Map(await shipped);
  for (const [name, entry] of Object.entries(given)) {
    const draft =
      typeof entry === 'string' ? await readSpeciesFile(place.resolvePath(entry)) : draftOf(entry, place.at(name));
    own.set(name, overlay(draft.fields.extends && draft.fields.extends !== name ? undefined : own.get(name), draft));
  }
  if (own.size > MAX_SPECIES)
    place.fail(`that makes ${own.size} species with the shipped ones. A world holds ${MAX_SPECIES}.`);

  function resolve(name: string, chain: string[]): SpeciesDraft {
    const draft = own.get(name) as SpeciesDraft;
    const parent = draft.fields.extends;
    if (parent === undefined || parent === name) return draft;
    const here = draft.place.at('extends');
    if (!own.has(parent)) here.fail(`there is no species "${parent}". ${suggest(parent, [...own.keys()])}`);
    if (chain.includes(parent))
      here.fail(`${[...chain, name, parent].join(' extends ')} goes in a circle. Extend another species.`);
    const base = resolve(parent, [...chain, name]);
    // A variant does not inherit its parent's share of the wildlife.
    return overlay({ ...base, fields: { ...base.fields, share: 0 } }, draft);
  }
  return new Map([...own.keys()].map((name) => [name, resolve(name, [])]));
}
