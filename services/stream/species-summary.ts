import type { SpeciesSummary } from '../../proto/messages.ts';
import { FOOT } from '../../workers/sim/math/units.ts';
import { speciesOf } from '../../workers/sim/world/species-list.ts';
import { Brain } from '../../workers/sim/world/words.ts';
import type { World } from '../../workers/sim/world/world.ts';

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
