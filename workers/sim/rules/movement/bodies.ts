import { eastOf, headingOf, southOf, TURN } from '../../engine/math/angles.ts';
import { below, mix } from '../../engine/math/random.ts';
import { FOOT, lengthOf, scaled } from '../../engine/math/units.ts';
import { foundRows } from '../../engine/space/nearby.ts';
import { distanceTo, gapBetween, radiusOf, spanBetween, touchingDistance } from '../perception/distances.ts';
import { areAllies, areAtPeace } from '../perception/sides.ts';
import { Flag, Step } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { longestStepNear } from './fast-movers.ts';
import { findBodies } from './neighbours.ts';

/**
 * What becomes of its proposed step. A step is refused if it closes on and overlaps a neighbour, both where that stands
 * and where it means to step, since that step may be refused too. Of two friends who step for one spot the elder takes
 * it, and the younger only pauses. Nor is running into its own quarry a bump.
 */
export function checkStep(world: World, me: Creature): Step {
  const { id, x, z, stepX, stepZ, quarry } = world.creatures;
  const count = findBodies(world, me, longestStepNear(world, me) + lengthOf(stepX[me], stepZ[me]) + 2);
  const rows = foundRows(world);
  let verdict = Step.Free;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (other === me) continue;
    const dx = x[other] - x[me];
    const dz = z[other] - z[me];
    const touching = touchingDistance(world, me, other);
    const limit = Math.min(touching * touching, dx * dx + dz * dz);
    const ifItStaysX = dx - stepX[me];
    const ifItStaysZ = dz - stepZ[me];
    const ifItStepsX = ifItStaysX + stepX[other];
    const ifItStepsZ = ifItStaysZ + stepZ[other];
    const runsIntoIt = ifItStaysX * ifItStaysX + ifItStaysZ * ifItStaysZ < limit;
    if (!runsIntoIt && ifItStepsX * ifItStepsX + ifItStepsZ * ifItStepsZ >= limit) continue;
    const isBetweenFriends = !runsIntoIt && areAllies(world, me, other);
    if (!isBetweenFriends && other !== quarry[me]) return Step.Bumped;
    if (!isBetweenFriends || id[other] < id[me]) verdict = Step.Halted;
  }
  return verdict;
}

export const NO_OVERLAP = -1;

/** The heading that leads out of the bodies that it overlaps, weighted by how deeply. */
export function wayOutOfOverlap(world: World, me: Creature): number {
  const { x, z, idHash } = world.creatures;
  const count = findBodies(world, me, 0);
  const rows = foundRows(world);
  // A heading of its own, for bodies on the very same spot and for pushes that cancel.
  const ownWay = below(mix(idHash[me], world.tick), TURN);
  let east = 0;
  let south = 0;
  let overlaps = false;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    const depth = -gapBetween(world, me, other);
    if (other === me || depth <= 1) continue;
    const sameSpot = x[me] === x[other] && z[me] === z[other];
    const away = sameSpot ? ownWay : headingOf(x[me] - x[other], z[me] - z[other]);
    east += eastOf(away, depth + FOOT / 8);
    south += southOf(away, depth + FOOT / 8);
    overlaps = true;
  }
  if (!overlaps) return NO_OVERLAP;
  return lengthOf(east, south) === 0 ? ownWay : headingOf(east, south);
}

/** Whether it is no deeper in its friends than a squeeze allows, and easing along `way` would only push it into another. */
export function isWedged(world: World, me: Creature, way: number): boolean {
  const { x, z } = world.creatures;
  const { easeStep, squeeze } = world.settings;
  const toX = x[me] + eastOf(way, easeStep);
  const toZ = z[me] + southOf(way, easeStep);
  const count = findBodies(world, me, easeStep + 2);
  const rows = foundRows(world);
  let isBlocked = false;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (other === me) continue;
    const touching = radiusOf(world, me) + radiusOf(world, other);
    const span = spanBetween(world, me, other);
    if (span < (areAtPeace(world, me, other) ? scaled(touching, squeeze) : touching) - 2) return false;
    isBlocked ||= distanceTo(world, other, toX, toZ) < Math.min(touching, span);
  }
  return isBlocked;
}

/** Whether easing along `way` would take it deeper into anyone than a squeeze allows. */
export function pressesOnAnyone(world: World, me: Creature, way: number): boolean {
  const { easeStep, squeeze } = world.settings;
  const toX = world.creatures.x[me] + eastOf(way, easeStep);
  const toZ = world.creatures.z[me] + southOf(way, easeStep);
  const count = findBodies(world, me, easeStep + 2);
  const rows = foundRows(world);
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    const least = Math.min(
      scaled(radiusOf(world, me) + radiusOf(world, other), squeeze),
      spanBetween(world, me, other),
    );
    if (other !== me && distanceTo(world, other, toX, toZ) < least) return true;
  }
  return false;
}

/** For a while it will brush past its friends, and is not eased out of them. */
export function startSqueezing(world: World, me: Creature): void {
  world.creatures.flags[me] |= Flag.Squeezing;
  world.creatures.overlappedAt[me] = world.tick;
}
