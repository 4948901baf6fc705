import { angleBetween, eastOf, headingOf, QUARTER_TURN, southOf, TURN } from '../../engine/math/angles.ts';
import { clamp, FAR, FOOT, scaled } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { groundAt } from '../../engine/terrain/height.ts';
import { passesWalls } from '../../engine/terrain/straight-way.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { radiusOf } from '../perception/distances.ts';
import { traitsOf } from '../perception/sides.ts';
import { Action, Flag, Gait, isFighting, Posture, Step } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { courseRoundProps, deflectFromProps } from './low-flight.ts';
import { strideOf, strideOfGait } from './speeds.ts';
import { turnToward } from './turn.ts';

/**
 * Part of `propose`, for fliers. Reads the land and its quarry's height; writes its own step and next height.
 * Bodies are not in a flier's way, but the ground, walls, trees, rocks and the world's edge are.
 */

/** How many ticks ahead it looks for rising ground and for the edge. */
export const FORESIGHT = 20;
/** Lower than this it is as good as down, and it never flies lower except to land or to strike. */
const SKIMMING = 3 * FOOT;

/** Turns a course that would leave the world along the edge, or back from a corner. */
function keptInside(world: World, me: Creature, course: number, distance: number): number {
  const { x, z } = world.creatures;
  const { width, depth } = world.terrain;
  const east = eastOf(course, distance);
  const south = southOf(course, distance);
  const leavesEastWest = east < 0 ? x[me] + east < 0 : x[me] + east > width;
  const leavesNorthSouth = south < 0 ? z[me] + south < 0 : z[me] + south > depth;
  if (!leavesEastWest && !leavesNorthSouth) return course;
  if (leavesEastWest && leavesNorthSouth) return headingOf(-east, -south);
  // Along the edge the way that it is already going, so that it does not dither.
  const heading = world.creatures.heading[me];
  return leavesEastWest
    ? headingOf(-east >> 2, southOf(heading, distance) < 0 ? -distance : distance)
    : headingOf(eastOf(heading, distance) < 0 ? -distance : distance, -south >> 2);
}

/**
 * The longest step with which it can still turn onto a goal `span` away and `off` its heading. Slowing tightens its
 * turning circle until the goal is outside it, and that is why a flier never orbits.
 */
function strideForTurn(span: number, off: number, turnRate: number): number {
  const across = off >= QUARTER_TURN ? span : eastOf(off, span);
  return across === 0 ? FAR : Math.min(FAR, (span * span * turnRate * Math.PI) / (TURN * across * 1.5)) | 0;
}

/** How high above the ground it wants to be. It glides down to a goal that is near, and dives on a quarry. */
function wantedLift(world: World, me: Creature): number {
  const { action, gait, span, quarry, flags, lift, species } = world.creatures;
  const cruise = world.species.altitude[species[me]];
  if (gait[me] === Gait.Stand) return 0;
  if (action[me] === Action.Flee) return scaled(cruise, world.settings.fleeAltitude);
  if (action[me] === Action.Recover) return lift[me] + cruise;
  const glide = scaled(span[me], world.settings.glideSlope);
  if (!isFighting(action[me])) return Math.min(cruise, SKIMMING + glide);
  const foe = quarry[me];
  const atFoe = lift[foe] + (radiusOf(world, foe) >> 1);
  return (flags[me] & Flag.Diving) !== 0 ? Math.min(Math.max(cruise, atFoe), atFoe + glide) : Math.max(cruise, atFoe);
}

/** At ease and at about its height, it keeps that height above the ground. */
export function isCruising(world: World, me: Creature): boolean {
  const { lift, quarry, action, gait, span, species, posture } = world.creatures;
  const cruise = world.species.altitude[species[me]];
  const isAtEase = quarry[me] === NOBODY && action[me] !== Action.Flee && action[me] !== Action.Recover;
  return (
    isAtEase &&
    gait[me] === Gait.Run &&
    posture[me] === Posture.Airborne &&
    !traitsOf(world, me).isStill &&
    SKIMMING + scaled(span[me], world.settings.glideSlope) >= cruise &&
    lift[me] >= cruise &&
    lift[me] <= scaled(cruise, world.settings.hysteresis)
  );
}

function proposeHeight(world: World, me: Creature, toX: number, toZ: number, heading: number, ahead: number): number {
  const { x, z, lift, species, gait } = world.creatures;
  const { terrain, settings } = world;
  if (isCruising(world, me)) return lift[me];
  const ground = groundAt(terrain, toX, toZ);
  const rise =
    ahead === 0 ? 0 : groundAt(terrain, toX + eastOf(heading, ahead), toZ + southOf(heading, ahead)) - ground;
  const wanted = wantedLift(world, me);
  const level = lift[me] + groundAt(terrain, x[me], z[me]) - ground;
  const run = strideOf(world, species[me], Gait.Run);
  const sink = gait[me] === Gait.Stand ? scaled(run, settings.climbRate) : scaled(run, settings.diveRate);
  const next = level + clamp(wanted + Math.max(0, rise) - level, -sink, scaled(run, settings.climbRate));
  // Where a slope is steeper than it can climb, the rising air lifts it over.
  return Math.max(next, Math.min(wanted, lift[me], SKIMMING));
}

export function proposeFlight(world: World, me: Creature): void {
  const { x, z, lift, nextLift, gait, aim, span, pace, posture, species, stepX, stepZ, step } = world.creatures;
  const { terrain, settings } = world;
  const isAirborne = posture[me] === Posture.Airborne && !traitsOf(world, me).isStill;
  const isLanding = gait[me] === Gait.Stand;
  const full = isLanding ? pace[me] >> 1 : strideOfGait(world, me);
  const course = isLanding
    ? aim[me]
    : courseRoundProps(world, me, keptInside(world, me, aim[me], Math.min(span[me], full * FORESIGHT)), full);
  const heading = turnToward(world, me, course);
  const off = angleBetween(heading, course);
  nextLift[me] = lift[me];
  if (!isAirborne && (isLanding || off > settings.facing)) return;

  const stride = isLanding
    ? full
    : Math.min(full, span[me], strideForTurn(span[me], off, world.species.turnRate[species[me]]));
  const radius = radiusOf(world, me);
  let toX = clamp(x[me] + eastOf(heading, stride), radius, terrain.width - radius);
  let toZ = clamp(z[me] + southOf(heading, stride), radius, terrain.depth - radius);
  if (terrain.walls.mayHaveAny() && !passesWalls(terrain.walls, 0, lift[me], lift[me], x[me], z[me], toX, toZ)) {
    toX = x[me];
    toZ = z[me];
    if (!isLanding) step[me] = Step.Bumped;
  }
  stepX[me] = toX - x[me];
  stepZ[me] = toZ - z[me];
  const floor = floorUnder(terrain.walls, toX, toZ, 0, FAR);
  nextLift[me] = Math.max(
    floor,
    proposeHeight(world, me, toX, toZ, heading, isLanding ? 0 : Math.min(span[me], stride * FORESIGHT)),
  );
  deflectFromProps(world, me, heading);
  if (isLanding && nextLift[me] === floor) step[me] = Step.Landed;
}
