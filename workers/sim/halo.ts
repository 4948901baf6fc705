import { scaled, TICKS_PER_SECOND } from './engine/math/units.ts';
import { contactRangeOf } from './rules/perception/distances.ts';
import type { Reach } from './rules/state/phase.ts';
import type { Settings } from './rules/state/settings.ts';
import type { SpeciesFigures, SpeciesPlan } from './rules/state/tables/species.ts';
import { PHASES } from './tick.ts';

/**
 * How far a change can travel in one tick: the sum of the ranges along the longest chain of reads. A region that has
 * this much of the world around it can be ticked by itself.
 */
export function haloOf(settings: Settings, species: readonly SpeciesPlan[]): number {
  const most = (figure: keyof SpeciesFigures) => Math.max(0, ...species.map(({ figures }) => figures[figure]));
  const reach: Reach = {
    settings,
    contact: contactRangeOf(settings),
    step: Math.max(scaled(most('walk'), Math.max(settings.runSpeed, settings.sprintSpeed)), settings.easeStep),
    body: 2 * most('radius'),
    // A flight is rounded to whole ticks, which can make it half as fast again.
    missile: Math.ceil((2 * Math.max(settings.spearSpeed, settings.rockSpeed)) / TICKS_PER_SECOND),
  };
  const depthOf = new Map<string, number>();
  let depth = 0;
  for (const { reads, writes, range } of PHASES) {
    depth = Math.max(depth, range(reach) + Math.max(0, ...reads.map((column) => depthOf.get(column) ?? 0)));
    for (const column of writes) depthOf.set(column, depth);
  }
  // Ranges are measured before the move or after it, and both ends of a link may have moved.
  return depth + 4 * reach.step;
}
