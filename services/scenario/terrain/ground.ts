import type { Blueprint } from '../../../workers/create.ts';
import { planFlatLand, planGeneratedLand } from '../../../workers/land/generate.ts';
import { MAP_SQUARE } from '../../../workers/sim/math/units.ts';
import type { Ground } from '../../../workers/sim/terrain/terrain.ts';
import type { Place } from '../source.ts';
import type { TerrainEntry } from './schema.ts';

/** `place` is the scenario's root. `squares` is undefined unless the scenario or a flag gives it. */
export async function readGround(
  terrain: TerrainEntry = 'generated',
  squares: readonly number[] | undefined,
  _place: Place,
): Promise<{ ground: Ground; land: Blueprint['land'] }> {
  const [east, south] = squares ?? [1, 1];
  const plan = terrain === 'flat' ? planFlatLand : planGeneratedLand;
  return { ground: plan(east * MAP_SQUARE, south * MAP_SQUARE), land: terrain };
}
