import {
  BRAIN_NAMES,
  type BrainPlan,
  brainNamed,
  FOOT,
  fromDegrees,
  POINT,
  SPECIES_BRAIN_NAMES,
  type SpeciesFigures,
  type SpeciesPlan,
  TICKS_PER_SECOND,
  TURN,
  WHOLE,
} from '../../../workers/sim/index.ts';
import { Place } from '../input/source.ts';
import { suggest } from '../input/suggest.ts';
import { feetOf, readLength, secondsOf, within } from '../quantities.ts';
import type { SpeciesFields } from '../schema.ts';
import type { SpeciesDraft } from './drafts.ts';

const REQUIRED = ['brain', 'walk', 'turnRate', 'hitPoints', 'radius', 'damage'] as const;
/** In `diet` and `tolerates`, stands for every species that `isGrazer`. */
export const GRAZERS = 'grazers';
/** In feet a second. */
export const MIN_WALK = 0.25;
export const MAX_WALK = 60;

type Complete = SpeciesFields & Required<Pick<SpeciesFields, (typeof REQUIRED)[number]>>;

export function indexOfSpecies(place: Place, name: string, names: readonly string[]): number {
  const index = names.indexOf(name);
  return index >= 0 ? index : place.fail(`there is no species "${name}". ${suggest(name, names)}`);
}

export function isGrazer({ brain }: SpeciesFields): boolean {
  return brainNamed(brain)?.traits.isGrazer === true;
}

function lifeFiguresOf(fields: SpeciesFields, at: (key: keyof SpeciesFields) => Place) {
  const starvesAfter = within(at('starvesAfter'), secondsOf(fields.starvesAfter ?? '1h'), 1, 1_000_000, 's');
  const { grownAt = 1, lifespan = 10 } = fields;
  if (grownAt >= lifespan)
    at(fields.grownAt === undefined ? 'lifespan' : 'grownAt').fail(
      `it would be grown at ${grownAt} years, and live for ${lifespan}. Give a lifespan above grownAt.`,
    );
  return {
    starvesAfter: Math.round(starvesAfter * TICKS_PER_SECOND),
    grownAt: Math.round(grownAt * WHOLE),
    lifespan: Math.round(lifespan * WHOLE),
    births: Math.round((fields.births ?? 0.6) * WHOLE),
    crowd: Math.round((fields.crowd ?? (isGrazer(fields) ? 60 : 4)) * WHOLE),
  };
}

/** For a species that was stored before it had these figures. */
export function withLifeFigures(species: SpeciesPlan): SpeciesPlan {
  const defaults = lifeFiguresOf({ brain: brainOf(species) }, () => new Place(species.name));
  // The order of the keys is kept, since the list can become hashed text.
  return { ...species, figures: { ...species.figures, ...defaults, ...species.figures } };
}

function figuresOf(fields: Complete, at: (key: keyof SpeciesFields) => Place): SpeciesFigures {
  const radius = readLength(at('radius'), fields.radius, 0.25, 20);
  const [herdMin, herdMax] = fields.herd ?? (isGrazer(fields) ? [10, 30] : [3, 6]);
  if (herdMin > herdMax)
    at('herd').fail(`the smallest herd is larger than the largest. Write [${herdMax}, ${herdMin}].`);
  if (fields.flies && brainNamed(fields.brain)?.traits.isPerson)
    at('flies').fail("people do not fly. Remove it, or give an animal's brain.");
  const hungryAfter = within(at('hungryAfter'), secondsOf(fields.hungryAfter ?? '30min'), 1, 1_000_000, 's');
  return {
    brain: BRAIN_NAMES.indexOf(fields.brain),
    flies: fields.flies ? 1 : 0,
    altitude: readLength(at('altitude'), fields.altitude ?? 60, 5, 1000),
    walk: Math.round((within(at('walk'), feetOf(fields.walk), MIN_WALK, MAX_WALK, 'ft') * FOOT) / TICKS_PER_SECOND),
    turnRate: fromDegrees(fields.turnRate / TICKS_PER_SECOND),
    hitPoints: Math.round(fields.hitPoints * POINT),
    radius,
    eye: fields.eye === undefined ? 2 * radius : readLength(at('eye'), fields.eye, 0.25, 50),
    damage: Math.round(fields.damage * POINT),
    safeDistance: readLength(at('safeDistance'), fields.safeDistance ?? 200, 0, 5280),
    direction: fromDegrees(fields.direction ?? 90) & (TURN - 1),
    meat: Math.round((fields.meat ?? fields.hitPoints) * POINT),
    appetite: Math.round((fields.appetite ?? Math.max(1, fields.hitPoints / 6)) * POINT),
    hungryAfter: Math.round(hungryAfter * TICKS_PER_SECOND),
    ...lifeFiguresOf(fields, at),
    herdMin,
    herdMax,
  };
}

/** A species with one of the world's own brains takes its traits and defaults from the shipped one that that is like. */
function withShippedBrain(
  draft: SpeciesDraft,
  brains: readonly Pick<BrainPlan, 'name' | 'like'>[],
): SpeciesDraft & { dataBrain?: string } {
  const { brain } = draft.fields;
  if (brain === undefined || SPECIES_BRAIN_NAMES.includes(brain)) return draft;
  const own = brains.find(({ name }) => name === brain);
  if (own) return { ...draft, fields: { ...draft.fields, brain: own.like }, dataBrain: brain };
  const known = [...SPECIES_BRAIN_NAMES, ...brains.map(({ name }) => name)];
  return (draft.placeOf.brain ?? draft.place).fail(`${JSON.stringify(brain)} is not known. ${suggest(brain, known)}`);
}

export function planSpecies(
  given: Map<string, SpeciesDraft>,
  brains: readonly Pick<BrainPlan, 'name' | 'like'>[],
): SpeciesPlan[] {
  const drafts = new Map([...given].map(([name, draft]) => [name, withShippedBrain(draft, brains)]));
  const names = [...drafts.keys()];
  const grazers = [...drafts.values()].flatMap(({ fields }, index) => (isGrazer(fields) ? [index] : []));
  return [...drafts].map(([name, draft]) => {
    const missing = REQUIRED.filter((key) => draft.fields[key] === undefined);
    const fix = 'Give them, or take them from another with "extends".';
    if (missing.length > 0) draft.place.fail(`a new species needs ${missing.join(', ')}. ${fix}`);
    const fields = draft.fields as Complete;
    const at = (key: keyof SpeciesFields) => draft.placeOf[key] ?? draft.place;
    const indexesOf = (key: 'diet' | 'tolerates', list: string[]) => [
      ...new Set(
        list.flatMap((other, index) => (other === GRAZERS ? grazers : indexOfSpecies(at(key).at(index), other, names))),
      ),
    ];
    return {
      name,
      look: {
        figure: fields.flies ? 'bird' : (brainNamed(fields.brain)?.figure as string),
        color: '#b0a080',
        ...(fields.look as object),
      },
      figures: figuresOf(fields, at),
      ...(draft.dataBrain && { dataBrain: draft.dataBrain }),
      diet: indexesOf('diet', fields.diet ?? []),
      tolerates: indexesOf('tolerates', fields.tolerates ?? (isGrazer(fields) ? [GRAZERS] : [])),
    };
  });
}

export function brainOf({ figures }: SpeciesPlan): SpeciesFields['brain'] {
  return BRAIN_NAMES[figures.brain];
}
