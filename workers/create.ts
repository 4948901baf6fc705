import { generateLand } from './land/generate.ts';
import type { Crew } from './sim/phases/crew.ts';
import { type Population, populate } from './sim/populate.ts';
import { wake } from './sim/tick.ts';
import type { World, WorldPlan } from './sim/world/world.ts';

/** All that it takes to make a world. */
export interface Blueprint {
  plan: WorldPlan;
  land: 'flat' | 'generated';
  population: Population;
}

export function createWorld(world: World, crew: Crew, { land, population }: Blueprint): void {
  if (land === 'generated') generateLand(world, crew, population.groups);
  populate(world, population);
  wake(world, crew);
}
