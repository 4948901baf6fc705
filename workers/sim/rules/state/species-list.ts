import { readJson, writeJson } from './shared-json.ts';
import type { SpeciesPlan } from './tables/species.ts';
import type { World } from './world.ts';

/** Once changed in a running world, the list of species is kept as JSON in shared memory, where every thread finds it. */

const lastRead = new WeakMap<World, { edition: number; list: SpeciesPlan[] }>();

export function speciesOf(world: World): SpeciesPlan[] {
  const edition = world.totals.speciesEdition[0];
  if (edition === 0) return world.plan.species;
  const known = lastRead.get(world);
  if (known?.edition === edition) return known.list;
  const list = readJson<SpeciesPlan[]>(world.rulebook.names, world.speciesText, world.totals.speciesText) ?? [];
  lastRead.set(world, { edition, list });
  return list;
}

export function nameOfSpecies(world: World, species: number): string {
  return speciesOf(world)[species].name;
}

export function replaceSpeciesList(world: World, list: SpeciesPlan[]): void {
  // The text is hashed, and a plan that was read from the disk lists its figures in another order.
  const inOrder = list.map((one) => ({ ...one, figures: Object.fromEntries(Object.entries(one.figures).sort()) }));
  writeJson(world.rulebook.names, world.speciesText, world.totals.speciesText, inOrder);
  world.totals.speciesEdition[0]++;
}
