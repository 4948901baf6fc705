import { angleBetween, eastOf, headingOf, QUARTER_TURN, southOf, TURN, turnBetween } from '../../engine/math/angles.ts';
import { clamp, FOOT, lengthOf } from '../../engine/math/units.ts';
import { MAX_PROP_HEIGHT, PLOT_SHIFT, PropKind, prop, propIn } from '../../engine/terrain/props.ts';
import { distanceTo, radiusOf } from '../perception/distances.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Part of `propose`. A flier that is below the treetops goes round the trunks and rocks that it does not clear. */

/** It looks at the plots this far apart along its way, as far as the next few steps go. */
const PROBE = 8 * FOOT;
const STEPS_AHEAD = 10;
/** Props keep this far inside their plots, less their own radius, so a wider flier's wings may brush one. */
const WIDEST = 4 * FOOT;

/** How near its centre may come to the prop in the plot at a point, which is left in `prop`. Zero if it is above that. */
function clearanceAt(world: World, me: Creature, x: number, z: number, lift: number): number {
  if (propIn(world.terrain, x >> PLOT_SHIFT, z >> PLOT_SHIFT) === PropKind.None || lift >= prop.height) return 0;
  return prop.radius + Math.min(radiusOf(world, me), WIDEST);
}

/** The course that passes the first prop in its way, on the side that it is already heading for. */
export function courseRoundProps(world: World, me: Creature, course: number, stride: number): number {
  const { x, z, lift, heading, span } = world.creatures;
  if (lift[me] >= MAX_PROP_HEIGHT) return course;
  const ahead = Math.min(span[me], stride * STEPS_AHEAD);
  for (let along = 0; along < ahead + PROBE; along += PROBE) {
    const clearance = clearanceAt(world, me, x[me] + eastOf(course, along), z[me] + southOf(course, along), lift[me]);
    if (clearance === 0) continue;
    const distance = distanceTo(world, me, prop.x, prop.z);
    const toward = headingOf(prop.x - x[me], prop.z - z[me]);
    const passingGap = Math.min(distance, clearance + FOOT);
    const swerve = headingOf(passingGap, -(Math.sqrt(distance * distance - passingGap * passingGap) | 0));
    if (distance > ahead || angleBetween(toward, course) >= swerve) continue;
    return (toward + (turnBetween(toward, heading[me]) < 0 ? -swerve : swerve)) & (TURN - 1);
  }
  return course;
}

/** A step that would still end in a prop is turned along its side. One that is coming down on a prop slides off its top. */
export function deflectFromProps(world: World, me: Creature, heading: number): void {
  const { x, z, lift, nextLift, stepX, stepZ } = world.creatures;
  const { terrain } = world;
  if (nextLift[me] >= MAX_PROP_HEIGHT) return;
  const clearance = clearanceAt(world, me, x[me] + stepX[me], z[me] + stepZ[me], nextLift[me]);
  if (clearance === 0 || lengthOf(x[me] + stepX[me] - prop.x, z[me] + stepZ[me] - prop.z) >= clearance) return;
  let way = headingOf(x[me] - prop.x, z[me] - prop.z);
  let stride = lengthOf(stepX[me], stepZ[me]);
  if (distanceTo(world, me, prop.x, prop.z) >= clearance)
    way += turnBetween(way, heading) < 0 ? -QUARTER_TURN : QUARTER_TURN;
  else {
    stride = Math.max(stride, world.settings.easeStep);
    if (lift[me] >= prop.height) nextLift[me] = prop.height;
  }
  const radius = radiusOf(world, me);
  stepX[me] = clamp(x[me] + eastOf(way, stride), radius, terrain.width - radius) - x[me];
  stepZ[me] = clamp(z[me] + southOf(way, stride), radius, terrain.depth - radius) - z[me];
}
