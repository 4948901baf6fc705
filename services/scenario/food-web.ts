import type { Blueprint } from '../../workers/create.ts';
import { Brain, coverAt, goesInHerds, growthOfCover, type SpeciesPlan } from '../../workers/sim/index.ts';
import { previewLand } from './terrain/preview.ts';

/** Points along each side at which the land is tried for forage. */
const SAMPLES = 256;

/** How many of each species a world starts with, of those that must find their own food. */
function wildCountsOf({ plan, population }: Blueprint): number[] {
  const counts = plan.species.map(() => 0);
  const groups = population.groups.filter(({ dead, role }) => !dead && goesInHerds(role));
  for (const { species, count } of [...groups, ...population.scatters]) counts[species] += count;
  return counts;
}

function hasForage(blueprint: Blueprint): boolean {
  const { settings } = blueprint.plan;
  const seasons = settings.springGrowth + settings.summerGrowth + settings.autumnGrowth + settings.winterGrowth;
  if (settings.forageGrowth === 0 || seasons === 0) return false;
  const terrain = previewLand(blueprint);
  if (!terrain) return true;
  const along = (length: number, step: number) => ((step + 0.5) * length) / SAMPLES;
  return Array.from({ length: SAMPLES * SAMPLES }).some((_, sample) => {
    const cover = coverAt(
      terrain,
      along(terrain.width, sample % SAMPLES),
      along(terrain.depth, Math.floor(sample / SAMPLES)),
    );
    return growthOfCover(settings, cover) > 0;
  });
}

function whyItStarves({ figures, diet }: SpeciesPlan, all: SpeciesPlan[], counts: number[]): string | null {
  if (diet.length === 0) return 'it is a predator with no diet. Give it one';
  const present = diet.filter((prey) => counts[prey] > 0);
  const namesOf = (list: number[]) => list.map((prey) => JSON.stringify(all[prey].name)).join(', ');
  if (present.length === 0) return `none of its diet (${namesOf(diet)}) is in the world. Add some, or change its diet`;
  if (present.some((prey) => all[prey].figures.hitPoints <= figures.hitPoints * figures.herdMax)) return null;
  return `its prey (${namesOf(present)}) has more hit points than its largest pack. Give it smaller prey, or a larger herd`;
}

/** A warning for each species in the world that has nothing to eat. */
export function foodWarnings(blueprint: Blueprint): string[] {
  const { species, ecology } = blueprint.plan;
  const counts = wildCountsOf(blueprint);
  const isBarren = ecology !== undefined && !hasForage(blueprint);
  return species.flatMap((one, index) => {
    if (counts[index] === 0) return [];
    const isPredator = one.figures.brain === Brain.Predator;
    const why = isPredator
      ? whyItStarves(one, species, counts)
      : isBarren
        ? 'no forage grows. See to the cover and the growth settings'
        : null;
    return why === null ? [] : `${JSON.stringify(one.name)} has nothing to eat: ${why}.`;
  });
}
