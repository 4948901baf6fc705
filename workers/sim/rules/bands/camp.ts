import { lengthOf, WHOLE } from '../../engine/math/units.ts';
import type { World } from '../state/world.ts';
/** The camp that a band has built. It has nothing to do with `camping`, which is how a band waits for its players. */

export function isInCamp(world: World, band: number, x: number, z: number): boolean {
  const { hasCamp, campX, campZ } = world.bands;
  return hasCamp[band] === 1 && lengthOf(x - campX[band], z - campZ[band]) <= world.settings.campRange;
}

/** Whether losses last, so that a wipe costs members. Otherwise a band starts again as it first did. */
export function keepsItsLosses(world: World, band: number): boolean {
  return world.bands.hasCamp[band] === 1 || world.bandRules.growth === true;
}

/** How many members a band has after a wipe. One that survives with fewer is brought up to the same. */
export function sizeAfterLosses(world: World, band: number): number {
  const had = world.bands.fullSize[band] || world.bands.startSize[band];
  return Math.max(1, Math.min(had - 1, Math.ceil((had * world.settings.restartShare) / WHOLE)));
}
