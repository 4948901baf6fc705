import { CELL_SHIFT } from '../../engine/space/space.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { MAX_BODY_ROOM } from './neighbours.ts';

/**
 * A safe bound shrinks each tick by as much as a neighbour could have closed. Nearly everyone walks, so whoever goes
 * faster stamps the cells round it, and only creatures in those cells must allow for the fastest step there is.
 */

/** Any number of threads may stamp one cell, since all write the same value. */
export function markFastMover(world: World, me: Creature): void {
  const { x, z } = world.creatures;
  const { totals } = world;
  const reach = MAX_BODY_ROOM + 2 * (totals.widestRadius[0] + totals.fastestStep[0]);
  const west = Math.max(0, (x[me] - reach) >> CELL_SHIFT);
  const east = Math.min(world.cellsEast - 1, (x[me] + reach) >> CELL_SHIFT);
  const south = Math.min(world.cellsSouth - 1, (z[me] + reach) >> CELL_SHIFT);
  for (let row = Math.max(0, (z[me] - reach) >> CELL_SHIFT); row <= south; row++) {
    for (let column = west; column <= east; column++) world.haste.stamp[row * world.cellsEast + column] = world.tick;
  }
}

/** A stamp holds only the low byte of its tick. An old one that matches costs one tick's needless caution. */
export function isFastMoverNear(world: World, me: Creature): boolean {
  return world.haste.stamp[world.listing.cell[me]] === (world.tick & 0xff);
}
