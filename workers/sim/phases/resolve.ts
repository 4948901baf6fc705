/**
 * Refuses the steps that would run into another body.
 * Reads others' places and proposed steps. Writes its own verdict and recovery.
 */

import { verdictOnStep } from '../space/bodies.ts';
import { Step } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { clearBatches, deal, dealt, endOf, oneIfAny, startOf } from './batches.ts';
import { bump } from './bump.ts';

export function resolve(world: World, range: number): void {
  const { step } = world.creatures;
  clearBatches();
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) deal(oneIfAny(step[me]), me);
  for (let place = startOf(1), end = endOf(1); place < end; place++) {
    const me = dealt[place];
    if (step[me] === Step.Close) step[me] = verdictOnStep(world, me);
    if (step[me] === Step.Bumped) bump(world, me);
  }
}
