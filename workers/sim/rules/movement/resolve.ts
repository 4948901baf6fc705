import { Kind } from '../perception/kinds.ts';
import { isAlive } from '../perception/sides.ts';
import { defineRowPhase } from '../state/phase.ts';
import { Step } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { checkStep } from './bodies.ts';
import { bump } from './bump.ts';
import { longestStepNear } from './fast-movers.ts';
import { steeringRange } from './steering.ts';

/** Refuses the steps that would run into another body. */
export const resolve = defineRowPhase({
  name: 'resolve',
  reads: ['x', 'z', 'stepX', 'stepZ', 'heading', 'pace', 'aim', 'role', 'owner', 'ownerRole'],
  writes: ['flags', 'recoverHeading', 'recoverLeft', 'overlappedAt', 'blockedAt', 'blockedBefore', 'blockedFirst'],
  range: steeringRange,
  due: 'moveIn',
  only: (world, me) => world.creatures.step[me] === Step.Bumped || mayTouch(world, me),
  each(world, me) {
    const { step } = world.creatures;
    if (step[me] === Step.Free) step[me] = checkStep(world, me);
    if (step[me] === Step.Bumped) bump(world, me);
  },
});

function mayTouch(world: World, me: Creature): boolean {
  const { bodyRoom, stepX, stepZ, step } = world.creatures;
  if (bodyRoom[me] >= longestStepNear(world, me) || (stepX[me] | stepZ[me]) === 0) return false;
  return step[me] === Step.Free && (world.listing.kind[me] & Kind.Body) !== 0 && isAlive(world, me);
}
