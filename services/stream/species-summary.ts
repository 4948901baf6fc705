import type { SpeciesSummary } from '../../proto/messages.ts';
import { FOOT, speciesOf, traitsOfSpecies, type World } from '../../workers/sim/index.ts';

/** What a client needs to name and draw each species. */
export function summariseSpecies(world: World): SpeciesSummary[] {
  return speciesOf(world).map(({ name, figures, look }, species) => ({
    name,
    radius: figures.radius / FOOT,
    flies: figures.flies === 1,
    person: traitsOfSpecies(world, species).isPerson,
    predator: traitsOfSpecies(world, species).eats === 'meat',
    flees: traitsOfSpecies(world, species).meetsThreat === 'flee',
    look,
  }));
}
