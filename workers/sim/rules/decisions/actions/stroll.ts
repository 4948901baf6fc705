import {
  angleBetween,
  eastOf,
  HALF_TURN,
  headingOf,
  QUARTER_TURN,
  southOf,
  TURN,
  turnBetween,
} from '../../../engine/math/angles.ts';
import { FOOT, lengthOf, scaled, TICKS_PER_SECOND } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { isOnItsBeat } from '../../life/calendar.ts';
import { strideOfGait } from '../../movement/speeds.ts';
import { distanceBetween, headingToward } from '../../perception/distances.ts';
import { hasFlag, traitsOf } from '../../perception/sides.ts';
import { isOnTheHunt } from '../../perception/targets.ts';
import { Action, Flag, Gait, Role, type Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { wasActingOn } from '../conditions/thresholds.ts';
import { noteLimit } from '../steady.ts';
import { easedAim, easyGait, keepStill, moveAlong } from './intend.ts';

/** Grazing is not exact: a spot that another body stands on is reached by getting near it. */
const NEAR_ENOUGH = 4 * FOOT;
/** Over this depth inside the wary circle, the way round it turns from along the rim to straight out. */
const RIM = 40 * FOOT;

function waryRangeOf(world: World, me: Creature): number {
  const { species } = world.creatures;
  if (traitsOf(world, me).meetsThreat !== 'flee') return world.settings.waryRange;
  return scaled(world.species.safeDistance[species[me]], world.settings.hysteresis);
}

function isWaryOf(world: World, me: Creature, stranger: Creature): boolean {
  return stranger !== NOBODY && world.creatures.role[me] === Role.Wild && !isOnTheHunt(world, me);
}

/** Whether it is standing, or has a second's way to go. Near a stranger, a flier or one that meets a band cannot wait so long. */
export function mayHoldCourse(world: World, me: Creature): boolean {
  const { action, gait, span, target } = world.creatures;
  if (gait[me] === Gait.Stand) return action[me] !== Action.Land;
  if (hasFlag(world, me, Flag.Balked) || span[me] <= TICKS_PER_SECOND * strideOfGait(world, me)) return false;
  if (!hasFlag(world, me, Flag.Flies | Flag.Engaged) || !isWaryOf(world, me, target[me])) return true;
  const limit = waryRangeOf(world, me) + RIM;
  return noteLimit(distanceBetween(world, me, target[me]), limit) > limit;
}

/** A creature that is at ease by that rule changes its mind, and its aim, only on its beat. */
export function holdsCourse(world: World, me: Creature, rule: Rule): boolean {
  return wasActingOn(world, me, rule) && !isOnItsBeat(world, me) && mayHoldCourse(world, me);
}

/**
 * Walks toward a spot (dx, dz) away, or stops and returns false if it is as near as it will get. A wild animal goes
 * round its target, or it would walk straight back into what it has just fled.
 */
export function stroll(world: World, me: Creature, dx: number, dz: number): boolean {
  const { x, z, target, species } = world.creatures;
  const distance = lengthOf(dx, dz);
  let goesOn = distance > NEAR_ENOUGH + 2 * world.species.radius[species[me]];
  let heading = headingOf(dx, dz);
  const stranger = target[me];
  if (isWaryOf(world, me, stranger)) {
    const range = waryRangeOf(world, me);
    const depth = range - distanceBetween(world, me, stranger);
    const toward = headingToward(world, me, stranger);
    const off = turnBetween(toward, heading);
    if (depth > 0 && Math.abs(off) < QUARTER_TURN) {
      goesOn &&= lengthOf(x[me] + dx - x[stranger], z[me] + dz - z[stranger]) > range;
      const round = Math.min(HALF_TURN, QUARTER_TURN + (((QUARTER_TURN * Math.min(depth, RIM)) / (2 * RIM)) | 0));
      // It keeps to the side that it is on, or among several strangers it would weave into their midst.
      const side = world.creatures.pace[me] > 0 ? turnBetween(toward, world.creatures.aim[me]) : off;
      heading = (toward + (side < 0 ? -round : round)) & (TURN - 1);
    }
    if (depth > -RIM && world.creatures.gait[me] === easyGait(world, me)) {
      const ticksHeld = isOnItsBeat(world, me) && mayHoldCourse(world, me) ? TICKS_PER_SECOND : 1;
      heading = easedAim(world, me, heading, ticksHeld);
    }
  }
  // A turn that slight is not worth making.
  else if (angleBetween(heading, world.creatures.aim[me]) <= world.settings.aimSlack) heading = world.creatures.aim[me];
  if (goesOn) moveAlong(world, me, heading, easyGait(world, me), distance);
  else keepStill(world, me);
  return goesOn;
}

export function strollAlong(world: World, me: Creature, heading: number): void {
  const far = 4 * world.settings.sightRange + RIM;
  stroll(world, me, eastOf(heading, far), southOf(heading, far));
}
