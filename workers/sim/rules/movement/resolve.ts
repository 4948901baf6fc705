import { defineRowPhase } from '../state/phase.ts';
import { Step } from '../state/tables/codes.ts';
import { checkStep } from './bodies.ts';
import { bump } from './bump.ts';
import { steeringRange } from './steering.ts';

/** Refuses the steps that would run into another body. */
export const resolve = defineRowPhase({
  name: 'resolve',
  reads: ['x', 'z', 'stepX', 'stepZ', 'heading', 'pace', 'aim', 'role'],
  writes: ['flags', 'recoverHeading', 'recoverLeft', 'overlappedAt', 'blockedAt', 'blockedBefore', 'blockedFirst'],
  range: steeringRange,
  scans: [],
  cases: [],
  only: (world, me) => world.creatures.step[me] !== Step.Free,
  each(world, me) {
    const { step } = world.creatures;
    if (step[me] === Step.Close) step[me] = checkStep(world, me);
    if (step[me] === Step.Bumped) bump(world, me);
  },
});
