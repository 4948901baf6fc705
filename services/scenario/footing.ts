import type { Blueprint } from '../../workers/create.ts';
import { Cover, coverAt, isFirmGround } from '../../workers/sim/index.ts';
import type { Place } from './source.ts';
import { previewLand } from './terrain/preview.ts';

/** Generated land is kept dry round listed creatures. Any other land is the author's own, so it only gets a word. */
export function footingWarnings(blueprint: Blueprint, place: Place): string[] {
  const { plan, population } = blueprint;
  const terrain = previewLand(blueprint);
  if (!terrain) return [];
  return population.groups.flatMap(({ x, z, dead, species }, index) => {
    if (dead || plan.species[species].figures.flies || isFirmGround(terrain, x, z, plan.settings.maxGrade)) return [];
    const where = coverAt(terrain, x, z) === Cover.Water ? 'in deep water' : 'on a cliff';
    return place.at(index, 'at').describe(`warning: this is ${where}, and the creature may never leave it.`);
  });
}
