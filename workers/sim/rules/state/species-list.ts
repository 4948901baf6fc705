import { parseWithNames, stringifyWithNames } from './stored-names.ts';
import type { SpeciesPlan } from './tables/species.ts';
import type { World } from './world.ts';

/** Once changed in a running world, the list of species is kept as JSON in shared memory, where every thread finds it. */

const lastRead = new WeakMap<World, { edition: number; list: SpeciesPlan[] }>();

export function speciesOf(world: World): SpeciesPlan[] {
  const edition = world.totals.speciesEdition[0];
  if (edition === 0) return world.plan.species;
  const known = lastRead.get(world);
  if (known?.edition === edition) return known.list;
  const codes = world.speciesText.code.subarray(0, world.totals.speciesText[0]);
  const list = parseWithNames<SpeciesPlan[]>(
    world.rulebook.names,
    Array.from(codes, (code) => String.fromCharCode(code)).join(''),
  );
  lastRead.set(world, { edition, list });
  return list;
}

export function nameOfSpecies(world: World, species: number): string {
  return speciesOf(world)[species].name;
}

export function replaceSpeciesList(world: World, list: SpeciesPlan[]): void {
  const text = stringifyWithNames(world.rulebook.names, list);
  for (let index = 0; index < text.length; index++) world.speciesText.code[index] = text.charCodeAt(index);
  world.totals.speciesText[0] = text.length;
  world.totals.speciesEdition[0]++;
}
