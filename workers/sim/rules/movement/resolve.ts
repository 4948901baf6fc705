/**
 * Refuses the steps that would run into another body.
 * Reads others' places and proposed steps. Writes its own verdict and recovery.
 */

import { dealt, oneIfAny } from '../../engine/jobs/batches.ts';
import { Step } from '../state/codes.ts';
import type { World } from '../state/world.ts';
import { verdictOnStep } from './bodies.ts';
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
