import { generateLand } from '../land/generate.ts';
import {
  type Crew,
  mixWide,
  type Population,
  populate,
  prepareFirstTick,
  type TerrainMemory,
  type World,
  type WorldPlan,
} from '../sim/index.ts';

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
  prepareFirstTick(world, crew);
}

export function propSeedOf(seed: number): number {
  return mixWide(3, seed);
}

/** The plan that the same scenario gives with another seed. */
export function withSeed(plan: WorldPlan, seed: number): WorldPlan {
  return { ...plan, seed, terrain: { ...plan.terrain, props: { ...plan.terrain.props, seed: propSeedOf(seed) } } };
}
