import type { FastifyInstance } from 'fastify';
import { speciesOf } from '../../../workers/sim/index.ts';
import type { ServedWorld } from '../../host/served-world.ts';
import { checkShape } from '../../scenario/input/check-shape.ts';
import { NAME } from '../../scenario/input/shapes.ts';
import { Place } from '../../scenario/input/source.ts';
import { SPECIES, type SpeciesFields } from '../../scenario/schema.ts';
import { retunedSpecies } from '../../scenario/species/retune.ts';
import { BODY, bodyOf, described } from '../openapi.ts';
import { applyChange } from './admin-world.ts';
import { describeSpecies } from './species.ts';

/** Adds a species to a running world, or changes some fields of one. */
export function adminSpecies(app: FastifyInstance, served: ServedWorld): void {
  // Each change is worked out from the species as the one before left them.
  let last: Promise<unknown> = Promise.resolve();

  const change = async (name: string, fields: SpeciesFields) => {
    const [present, brains] = await served.runJob(
      async ({ pool: { world } }) => [speciesOf(world), world.brainPlans] as const,
    );
    const species = retunedSpecies(present, name, fields, BODY, brains);
    const { tick } = await applyChange(served, { type: 'species', species });
    return { tick, species: describeSpecies(species[species.findIndex((one) => one.name === name)], species) };
  };

  const route = described('Add a species, or change some of its fields', { body: SPECIES });
  app.post<{ Params: { name: string } }>('/species/:name', route, async (request) => {
    const name = checkShape(NAME, { value: request.params.name, place: new Place('name') });
    const fields = bodyOf(request, SPECIES);
    const changed = last.then(() => change(name, fields));
    last = changed.catch(() => undefined);
    return changed;
  });
}
