import {
  type BrainPlan,
  brainNamed,
  clamp,
  FOOT,
  MAX_SPECIES,
  POINT,
  type SpeciesPlan,
  TICKS_PER_SECOND,
  toDegrees,
  WHOLE,
} from '../../../workers/sim/index.ts';
import type { Place } from '../input/source.ts';
import type { SpeciesFields } from '../schema.ts';
import { draftOf, overlay, type SpeciesDraft } from './drafts.ts';
import { brainOf, GRAZERS, indexOfSpecies, isGrazer, MAX_WALK, MIN_WALK, planSpecies } from './species.ts';

/** The inverse of `planSpecies`. A list of every grazer becomes `grazers`, so that it will include new ones. */
function fieldsOf(species: SpeciesPlan, all: SpeciesPlan[]): SpeciesFields {
  const { figures, look, diet, tolerates } = species;
  const grazers = all.flatMap((one, index) => (isGrazer({ brain: brainOf(one) }) ? [index] : []));
  const namesOf = (list: number[]) => {
    const hasAll = grazers.length > 0 && grazers.every((grazer) => list.includes(grazer));
    const others = list.filter((index) => !(hasAll && grazers.includes(index)));
    return [...(hasAll ? [GRAZERS] : []), ...others.map((index) => all[index].name)];
  };
  return {
    brain: species.dataBrain ?? brainOf(species),
    flies: figures.flies === 1,
    altitude: figures.altitude / FOOT,
    walk: clamp((figures.walk * TICKS_PER_SECOND) / FOOT, MIN_WALK, MAX_WALK),
    turnRate: toDegrees(figures.turnRate) * TICKS_PER_SECOND,
    hitPoints: figures.hitPoints / POINT,
    radius: figures.radius / FOOT,
    eye: figures.eye / FOOT,
    damage: figures.damage / POINT,
    safeDistance: figures.safeDistance / FOOT,
    direction: toDegrees(figures.direction),
    herd: [figures.herdMin, figures.herdMax],
    meat: figures.meat / POINT,
    appetite: figures.appetite / POINT,
    hungryAfter: figures.hungryAfter / TICKS_PER_SECOND,
    starvesAfter: figures.starvesAfter / TICKS_PER_SECOND,
    grownAt: figures.grownAt / WHOLE,
    lifespan: figures.lifespan / WHOLE,
    births: figures.births / WHOLE,
    crowd: figures.crowd / WHOLE,
    diet: namesOf(diet),
    tolerates: namesOf(tolerates),
    look: look as SpeciesFields['look'],
  };
}

/** A running world's species with one changed or added, checked as a scenario's would be. */
export function retunedSpecies(
  present: SpeciesPlan[],
  name: string,
  fields: SpeciesFields,
  place: Place,
  brains: readonly BrainPlan[] = [],
): SpeciesPlan[] {
  const drafts = new Map<string, SpeciesDraft>(
    present.map((one) => [one.name, { fields: fieldsOf(one, present), place, placeOf: {} }]),
  );
  if (fields.share !== undefined)
    place.at('share').fail('only a scenario scatters wildlife. Remove it, and spawn some.');
  if (fields.extends !== undefined) indexOfSpecies(place.at('extends'), fields.extends, [...drafts.keys()]);
  if (!drafts.has(name) && drafts.size === MAX_SPECIES)
    place.fail(`a world holds ${MAX_SPECIES} species, and has them.`);
  const draft = overlay(drafts.get(fields.extends ?? name), draftOf(fields, place));
  const [before, after] = [drafts.get(name)?.fields ?? draft.fields, draft.fields];
  if (before.flies !== after.flies) place.at('flies').fail('this cannot change in a running world. Add a new species.');
  if (!brainNamed(before.brain)?.traits.isPerson !== !brainNamed(after.brain)?.traits.isPerson)
    place.at('brain').fail('people cannot become animals, nor animals people. Add a new species.');
  drafts.set(name, draft);
  return planSpecies(drafts, brains);
}
