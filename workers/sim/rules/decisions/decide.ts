/**
 * Runs every living creature's ladder.
 * Reads others' places, lives and hit points. Writes only its own intent, flags, order and route.
 */

import { BATCHES, clearBatches, deal, dealt, endOf, oneIfAny, startOf } from '../../engine/jobs/batches.ts';
import { preloadColumn, preloadHerds } from '../../engine/jobs/prefetch.ts';
import { Flag, Life } from '../state/codes.ts';
import type { World } from '../state/world.ts';
import { think } from './think.ts';

export function decide(world: World, range: number): void {
  const { life, brain, action, flags } = world.creatures;
  preloadHerds(world, range);
  preloadColumn(world, range, world.creatures.x);
  preloadColumn(world, range, world.creatures.z);
  preloadColumn(world, range, world.creatures.fleeUntil);
  preloadColumn(world, range, world.creatures.target);
  preloadColumn(world, range, world.creatures.grazeUntil);
  preloadColumn(world, range, world.creatures.grazePhase);
  preloadColumn(world, range, world.creatures.goalX);
  preloadColumn(world, range, world.creatures.goalZ);
  preloadColumn(world, range, world.creatures.quarry);
  preloadColumn(world, range, world.creatures.aim);
  preloadColumn(world, range, world.creatures.span);
  preloadColumn(world, range, world.creatures.heading);
  preloadColumn(world, range, world.creatures.pace);
  clearBatches();
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    // The wild brains and the ways of grazing come first in their lists, so two bits of each tell most cases apart.
    if (life[me] === Life.Alive)
      deal((oneIfAny(flags[me] & Flag.Holds) << 4) | ((brain[me] & 3) << 2) | (action[me] & 3), me);
  }
  for (let batch = 0; batch < BATCHES; batch++)
    for (let place = startOf(batch), end = endOf(batch); place < end; place++) think(world, dealt[place]);
}
