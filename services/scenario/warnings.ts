/** What a valid scenario is warned about. */

import type { Blueprint } from '../../workers/pool/create.ts';
import {
  allocateTerrain,
  Cover,
  coverAt,
  goesInHerds,
  growthOfCover,
  isFirmGround,
  openTerrain,
  type SpeciesPlan,
  type Terrain,
  traitsOfPlan,
} from '../../workers/sim/index.ts';
import type { Place } from './input/source.ts';

/** Points along each side at which the land is checked for forage. */
const SAMPLES = 256;

/** A blueprint's ground and cover, without its walls. Null for generated land, which only the workers make. */
function previewLand({ plan: { terrain }, land }: Blueprint): Terrain | null {
  if (land === 'generated') return null;
  return openTerrain({ ...terrain, walls: [] }, land === 'flat' ? allocateTerrain(terrain) : land);
}

/** Generated land is kept dry around listed creatures, so only other land is checked. */
export function placementWarnings(blueprint: Blueprint, place: Place): string[] {
  const { plan, population } = blueprint;
  const terrain = previewLand(blueprint);
  if (!terrain) return [];
  return population.groups.flatMap(({ x, z, dead, species }, index) => {
    if (dead || plan.species[species].figures.flies || isFirmGround(terrain, x, z, plan.settings.maxGrade)) return [];
    const where = coverAt(terrain, x, z) === Cover.Water ? 'in deep water' : 'on a cliff';
    return place.at(index, 'at').describe(`warning: this is ${where}, and the creature may never leave it.`);
  });
}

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
  const steps = Array.from({ length: SAMPLES }, (_, step) => (step + 0.5) / SAMPLES);
  const grows = (x: number, z: number) => growthOfCover(settings, coverAt(terrain, x, z)) > 0;
  return steps.some((south) => steps.some((east) => grows(east * terrain.width, south * terrain.depth)));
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
  const whyNoForage = isBarren ? 'no forage grows. See to the cover and the growth settings' : null;
  return species.flatMap((one, index) => {
    if (counts[index] === 0) return [];
    const why = traitsOfPlan(one).eats === 'meat' ? whyItStarves(one, species, counts) : whyNoForage;
    return why === null ? [] : `${JSON.stringify(one.name)} has nothing to eat: ${why}.`;
  });
}
