import { generateLand } from './land/generate.ts';
import type { Crew } from './sim/phases/crew.ts';
import { type Population, populate } from './sim/populate.ts';
import type { TerrainMemory } from './sim/terrain/terrain.ts';
import { allocateTerrain } from './sim/terrain/terrain.ts';
import { wake } from './sim/tick.ts';
import type { World, WorldMemory, WorldPlan } from './sim/world/world.ts';
import { allocateWorld } from './sim/world/world.ts';

/** All that it takes to make a world. */
export interface Blueprint {
  plan: WorldPlan;
  /** Or the filled grids of imported land. */
  land: 'flat' | 'generated' | TerrainMemory;
  population: Population;
}

export function allocateFor({ plan, land }: Blueprint): WorldMemory {
  return allocateWorld(plan, typeof land === 'string' ? allocateTerrain(plan.terrain) : land);
}

export function createWorld(world: World, crew: Crew, { land, population }: Blueprint): void {
  if (land === 'generated') generateLand(world, crew, population.groups);
  populate(world, population);
  wake(world, crew);
}
