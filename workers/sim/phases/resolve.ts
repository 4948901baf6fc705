/**
 * Refuses the steps that would run into another body.
 * Reads others' places and proposed steps. Writes its own verdict and recovery.
 */

import { verdictOnStep } from '../space/bodies.ts';
import { Step } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { dealt, oneIfAny } from './batches.ts';
import { bump } from './bump.ts';

export function resolve(world: World, range: number): void {
  const { step } = world.creatures;
  let count = 0;
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    dealt[count] = me;
    count += oneIfAny(step[me]);
  }
  for (let place = 0; place < count; place++) {
    const me = dealt[place];
    if (step[me] === Step.Close) step[me] = verdictOnStep(world, me);
    if (step[me] === Step.Bumped) bump(world, me);
  }
}
