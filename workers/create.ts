import { generateLand } from './land/generate.ts';
import type { Crew } from './sim/phases/crew.ts';
import { type Population, populate } from './sim/populate.ts';
import type { TerrainMemory } from './sim/terrain/terrain.ts';
import { wake } from './sim/tick.ts';
import type { WorldPlan } from './sim/world/plan.ts';
import type { World } from './sim/world/world.ts';

/** All that it takes to make a world. */
export interface Blueprint {
  plan: WorldPlan;
  /** Or the filled grids of imported land. */
  land: 'flat' | 'generated' | TerrainMemory;
  population: Population;
}

/** Null for land that is yet to be made. */
export function landOf({ land }: Blueprint): TerrainMemory | null {
  return typeof land === 'string' ? null : land;
}

export function createWorld(world: World, crew: Crew, { land, population }: Blueprint): void {
  if (land === 'generated') generateLand(world, crew, population.groups);
  populate(world, population);
  wake(world, crew);
}
