/**
 * Refuses the steps that would run into another body.
 * Reads others' places and proposed steps. Writes its own verdict and recovery.
 */
import { blockerOf } from '../space/bodies.ts';
import { NOBODY } from '../world/table.ts';
import { Step } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { bump } from './bump.ts';

export function resolve(world: World, range: number): void {
  const { step, quarry } = world.creatures;
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    if (step[me] === Step.Free) continue;
    if (step[me] === Step.Close) {
      const blocker = blockerOf(world, me);
      if (blocker !== NOBODY) step[me] = blocker === quarry[me] ? Step.Halted : Step.Bumped;
    }
    if (step[me] === Step.Bumped) bump(world, me);
  }
}
