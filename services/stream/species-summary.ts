import type { SpeciesSummary } from '../../proto/messages.ts';
import { Brain, FOOT, speciesOf, type World } from '../../workers/sim/index.ts';

/** What a client needs to name and draw each species. */
export function summariseSpecies(world: World): SpeciesSummary[] {
  return speciesOf(world).map(({ name, figures, look }) => ({
    name,
    radius: figures.radius / FOOT,
    flies: figures.flies === 1,
    person: figures.brain === Brain.ByRole,
    predator: figures.brain === Brain.Predator,
    look,
  }));
}
