import type { Rect } from '../../engine/terrain/rect.ts';
import type { TerrainPlan } from '../../engine/terrain/terrain.ts';
import type { OrderInput, SpawnInput } from '../inputs/inputs.ts';
import type { BandRules } from './band-rules.ts';
import type { BrainPlan } from './brain-plans.ts';
import type { Settings } from './settings.ts';
import type { Goal } from './tables/goal-table.ts';
import type { SpeciesPlan } from './tables/species.ts';

export interface Ecology {
  /** In ticks. */
  year: number;
  /** Births wait while the living and carcasses come to this. */
  capacity: number;
  immigration: boolean;
}

export interface Zone extends Rect {
  name: string;
  /** It tells of creatures with any of these roles, by name, or of any of these species. */
  watchedRoles: string[];
  watchedSpecies: number[];
  onEnter?: { once: boolean; spawn: SpawnInput[] };
}

/** What is fixed about a world. It is plain data, and every thread has a copy. */
export interface WorldPlan {
  seed: number;
  terrain: TerrainPlan;
  /** The side of the squares that work is cut into. It never changes a result. */
  squareSize: number;
  /** Room for the living and carcasses together. */
  capacity: number;
  settings: Settings;
  /** Without it nothing is born, ages or starves. */
  ecology?: Ecology;
  /** The species that it starts with. `speciesOf` has them as they are now. */
  species: SpeciesPlan[];
  /** The brains that it starts with, beyond the shipped ones. `world.brainPlans` has them as they are now. */
  brains?: BrainPlan[];
  /** The bands that it starts with. `namesOfBands` has those made since, too. */
  bands: string[];
  bandRules: BandRules;
  /** The creatures that the scenario names, as [name, id]. */
  names: [string, number][];
  /** The scenario's orders, sorted by the tick at whose end they enter. */
  script: { tick: number; input: OrderInput }[];
  zones?: Zone[];
  goal?: Goal;
}
