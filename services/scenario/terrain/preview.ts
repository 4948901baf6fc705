import type { Blueprint } from '../../../workers/create.ts';
import { allocateTerrain, openTerrain, type Terrain } from '../../../workers/sim/index.ts';

/** A blueprint's ground and cover, without its walls. Null for generated land, which only the workers make. */
export function previewLand({ plan: { terrain }, land }: Blueprint): Terrain | null {
  if (land === 'generated') return null;
  return openTerrain({ ...terrain, walls: [] }, land === 'flat' ? allocateTerrain(terrain) : land);
}
