import { CELL_SHIFT } from '../../engine/space/space.ts';
import { wakeWatchersOf } from '../perception/watching.ts';
import { wakeToMove } from '../state/due.ts';
import { defineListPhase } from '../state/phase.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { MAX_BODY_ROOM } from './neighbours.ts';

/**
 * A safe bound shrinks each tick by as much as a neighbour could have closed. Nearly everyone walks, so whoever goes
 * faster warns the cells around it, and only creatures in those cells must allow for the fastest step there is.
 */

/** Any number of threads may do so for one cell, since all write the same values. */
function warnCell(world: World, cell: number): void {
  if (world.haste.stamp[cell] === world.tick) return;
  world.haste.stamp[cell] = world.tick;
  const { stepX, stepZ, moveIn, nearFastMover } = world.creatures;
  for (let row: number = world.cells.entries[2 * cell] - 1; row >= 0; row = world.listing.next[row] - 1) {
    // One that coasts on the spot has no bounds to lose.
    if (moveIn[row] > 0 && (stepX[row] | stepZ[row]) === 0) continue;
    nearFastMover[row] = 1;
    wakeToMove(world, row);
  }
}

function warnOfFastMover(world: World, me: Creature): void {
  const { x, z, pace } = world.creatures;
  const { totals } = world;
  if (pace[me] <= totals.calmStep[0]) wakeWatchersOf(world, me);
  const reach = MAX_BODY_ROOM + 2 * (totals.widestRadius[0] + totals.fastestStep[0]);
  const west = Math.max(0, (x[me] - reach) >> CELL_SHIFT);
  const east = Math.min(world.cellsEast - 1, (x[me] + reach) >> CELL_SHIFT);
  const south = Math.min(world.cellsSouth - 1, (z[me] + reach) >> CELL_SHIFT);
  for (let row = Math.max(0, (z[me] - reach) >> CELL_SHIFT); row <= south; row++) {
    for (let column = west; column <= east; column++) warnCell(world, row * world.cellsEast + column);
  }
}

/** It changes only caches, and so has no range. */
export const warnOfFastMovers = defineListPhase({
  name: 'warnOfFastMovers',
  reads: ['x', 'z', 'stepX', 'stepZ', 'target', 'moveIn'],
  writes: [],
  range: () => 0,
  perJob: 256,
  length: (world) => world.totals.fastMovers[0],
  at: (world, place) => world.lists.fastMovers[place],
  each: warnOfFastMover,
});

/** The longest step that another body near it takes in this tick. It is known once the warnings are out. */
export function longestStepNear(world: World, me: Creature): number {
  return world.creatures.nearFastMover[me] === 1 ? world.totals.fastestStep[0] : world.totals.calmStep[0];
}
