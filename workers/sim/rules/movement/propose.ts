/**
 * Turns each creature's intent into a step and a heading, steering round what lies ahead.
 * Reads others' places, headings, aims and paces. Writes its own step, strike, flags and safe bounds, the cells' haste
 * and the list of intents.
 */

import { clearBatches, deal, dealt, endOf, oneIfAny, oneIfLess, startOf } from '../../engine/jobs/batches.ts';
import { preloadColumn, preloadLand, preloadOwnCells } from '../../engine/jobs/prefetch.ts';
import { TURN } from '../../engine/math/angles.ts';
import { clearDiscs } from '../../engine/space/discs.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { strike } from '../combat/strike.ts';
import { Brain, Flag, Gait, Life, Step } from '../state/codes.ts';
import { type Creature, NEIGHBOURS } from '../state/creatures.ts';
import type { World } from '../state/world.ts';
import { isWedged, NO_OVERLAP, pressesOnAnyone, startSqueezing, wayOutOfOverlap } from './bodies.ts';
import { proposeFlight } from './flight.ts';
import { surveyGround } from './ground.ts';
import { isWayClear, SLACK } from './steering.ts';
import { turnToward } from './turn.ts';
import { DETOUR, proposeStep, takeStep } from './walk.ts';

const enum Batch {
  Standing,
  InTheClear,
  NearSomething,
  Flying,
}

export function propose(world: World, range: number): void {
  const { life, quarry, striking, flags, gait, aim, stepX, stepZ, step, bodyRoom, groundRoom } = world.creatures;

  const wanted = world.settings.avoidRange + SLACK;

  preloadColumn(world, range, world.creatures.x);
  preloadColumn(world, range, world.creatures.z);
  preloadColumn(world, range, world.creatures.aim);
  preloadColumn(world, range, world.creatures.span);
  preloadColumn(world, range, world.creatures.heading);
  preloadColumn(world, range, world.creatures.nextHeading);
  preloadColumn(world, range, world.creatures.species);
  preloadColumn(world, range, world.creatures.pace);
  preloadColumn(world, range, world.listing.kind);
  preloadColumn(world, range, world.listing.next);
  preloadColumn(world, range, world.listing.roomBeyond);
  preloadColumn(world, range, world.neighbours.rows, NEIGHBOURS);
  clearBatches();
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    if (life[me] !== Life.Alive) continue;
    if ((quarry[me] & striking[me]) !== NOBODY) strike(world, me);
    stepX[me] = 0;
    stepZ[me] = 0;
    step[me] = Step.Free;
    if ((flags[me] & (Flag.Crowded | Flag.Squeezing)) === Flag.Crowded && easeApart(world, me)) continue;
    if ((flags[me] & Flag.Flies) !== 0) deal(Batch.Flying, me);
    else deal(oneIfAny(gait[me]) << (oneIfLess(bodyRoom[me], wanted) | oneIfLess(groundRoom[me], wanted)), me);
  }
  for (let place = startOf(Batch.Standing), end = endOf(Batch.Standing); place < end; place++) {
    const me = dealt[place];
    turnToward(world, me, aim[me]);
    flags[me] &= ~DETOUR;
  }
  preloadOwnCells(world, Batch.NearSomething);
  for (let batch = Batch.InTheClear; batch <= Batch.NearSomething; batch++)
    for (let place = startOf(batch), end = endOf(batch); place < end; place++) proposeStep(world, dealt[place]);
  preloadLand(world, Batch.Flying);
  for (let place = startOf(Batch.Flying), end = endOf(Batch.Flying); place < end; place++)
    proposeFlight(world, dealt[place]);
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
  if (creatures.brain[me] === Brain.Still) return true;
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
