import { MAP_SQUARE, type Scatter } from '../../../workers/sim/index.ts';
import type { Place } from '../input/source.ts';
import type { Extent } from '../quantities.ts';
import type { Scenario } from '../schema.ts';
import type { SpeciesDraft } from '../species/drafts.ts';
import { indexOfSpecies } from '../species/species.ts';

/** `hotspot` puts half of all wildlife in the middle square. */
export type Layout = 'even' | 'hotspot';

/** Whole numbers in proportion to `shares` that add up to `total`. */
function apportion(total: number, shares: number[]): number[] {
  const sum = shares.reduce((a, b) => a + b, 0);
  let running = 0;
  return shares.map((share) => {
    const before = Math.round((total * running) / sum);
    running += share;
    return Math.round((total * running) / sum) - before;
  });
}

export function readShares(mix: Scenario['mix'], place: Place, drafts: Map<string, SpeciesDraft>): number[] {
  const names = [...drafts.keys()];
  if (mix === undefined) return [...drafts.values()].map(({ fields }) => fields.share ?? 0);
  const shares = names.map(() => 0);
  for (const [name, share] of Object.entries(mix)) {
    shares[indexOfSpecies(place.at(name), name, names)] = share;
  }
  return shares.some((share) => share > 0) ? shares : place.fail('no species has a share. Give one a share above 0.');
}

export function scatterWildlife(total: number, shares: number[], { width, depth }: Extent, layout: Layout): Scatter[] {
  const [x0, z0] = [width, depth].map((side) => Math.floor((side - 1) / MAP_SQUARE / 2) * MAP_SQUARE);
  const middle = { x0, z0, x1: Math.min(width, x0 + MAP_SQUARE), z1: Math.min(depth, z0 + MAP_SQUARE) };
  const crowded = layout === 'hotspot' ? total >> 1 : 0;
  const parts = [
    { count: total - crowded, area: { x0: 0, z0: 0, x1: width, z1: depth } },
    { count: crowded, area: middle },
  ];
  return parts
    .flatMap(({ count, area }) => apportion(count, shares).map((share, species) => ({ species, count: share, area })))
    .filter(({ count }) => count > 0);
}
