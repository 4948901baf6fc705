import { TURN } from '../../engine/math/angles.ts';
import { clearDiscs } from '../../engine/space/discs.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { strike } from '../combat/strike.ts';
import { hasFlag, isAlive, traitsOf } from '../perception/sides.ts';
import { defineRowPhase } from '../state/phase.ts';
import { Flag, Gait, Step } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { isWedged, NO_OVERLAP, pressesOnAnyone, startSqueezing, wayOutOfOverlap } from './bodies.ts';
import { forgetBounds, startCoasting, startCoastingOnFoot } from './coasting.ts';
import { proposeFlight } from './flight.ts';
import { surveyGround } from './ground.ts';
import { isWayClear, SLACK, steeringRange } from './steering.ts';
import { turnToward } from './turn.ts';
import { DETOUR, proposeStep, takeStep } from './walk.ts';

/** Turns each creature's intent into a step and a heading, steering round what lies ahead. */
export const propose = defineRowPhase({
  name: 'propose',
  reads: ['x', 'z', 'lift', 'heading', 'pace', 'aim', 'role', 'owner', 'ownerRole'],
  writes: ['flags', 'striking', 'strikeAt', 'overlappedAt', 'blockedAt', 'blockedBefore', 'blockedFirst'],
  range: (reach) => Math.max(reach.contact, steeringRange(reach)),
  due: 'moveIn',
  only: isAlive,
  each: proposeMove,
});

function proposeMove(world: World, me: Creature): void {
  const { quarry, striking, flags, gait, aim, stepX, stepZ, step, nearFastMover } = world.creatures;
  if (!world.takesShortcuts) forgetBounds(world, me);
  else if (startCoasting(world, me)) return;
  const wasNearFastMover = nearFastMover[me] === 1;
  nearFastMover[me] = 0;
  if ((quarry[me] & striking[me]) !== NOBODY) strike(world, me);
  stepX[me] = 0;
  stepZ[me] = 0;
  step[me] = Step.Free;
  if ((flags[me] & (Flag.Crowded | Flag.Squeezing)) === Flag.Crowded && easeApart(world, me)) return;
  if (hasFlag(world, me, Flag.Flies)) proposeFlight(world, me);
  else if (gait[me] !== Gait.Stand) {
    proposeStep(world, me);
    if (world.takesShortcuts && !wasNearFastMover) startCoastingOnFoot(world, me);
  } else {
    turnToward(world, me, aim[me]);
    flags[me] &= ~DETOUR;
  }
}

/** Overlaps come from being put down too close, and from squeezing. Returns whether getting out of one takes its turn. */
function easeApart(world: World, me: Creature): boolean {
  const { creatures, settings } = world;
  const way = wayOutOfOverlap(world, me);
  if (way === NO_OVERLAP) {
    if (world.tick - creatures.overlappedAt[me] > settings.crowdedTime) creatures.flags[me] &= ~Flag.Crowded;
    return false;
  }
  creatures.overlappedAt[me] = world.tick;
  // Pushed to and fro between friends it would never get out, so a mover shoulders through.
  if (creatures.gait[me] !== Gait.Stand && isWedged(world, me, way)) {
    startSqueezing(world, me);
    return false;
  }
  turnToward(world, me, creatures.aim[me]);
  if (traitsOf(world, me).isStill) return true;
  clearDiscs();
  surveyGround(world, me, settings.easeStep + SLACK);
  // Pressed against the edge or a shore, it slides along it.
  for (let swing = 0; swing < 8; swing++) {
    const heading = way + ((swing + 1) >> 1) * ((swing & 1) === 1 ? TURN / 8 : -TURN / 8);
    if (!isWayClear(world, me, heading, settings.easeStep) || pressesOnAnyone(world, me, heading)) continue;
    takeStep(world, me, heading, settings.easeStep);
    creatures.step[me] = Step.Eased;
    break;
  }
  return true;
}
