import { FOOT, lengthOf, WHOLE } from '../../../engine/math/units.ts';
import { findAround, foundRows } from '../../../engine/space/nearby.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { PLOT_SHIFT, PropKind, prop, propIn } from '../../../engine/terrain/props.ts';
import { isStraightWayOpen } from '../../movement/ground.ts';
import { radiusOf } from '../../perception/distances.ts';
import { Kind } from '../../perception/kinds.ts';
import { flies } from '../../perception/sides.ts';
import { isAtRouteEnd, travel } from '../../routing/travel.ts';
import { Action, Gait, type Rule } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import type { World } from '../../state/world.ts';
import { intend, stand } from './intend.ts';

const ELBOW_ROOM = FOOT / 2;

/** Only one body fits on a point, so it is there when those at rest fill enough of the ground that is nearer. */
export function hasArrived(world: World, me: Creature, pointX: number, pointZ: number): boolean {
  const { x, z, pace } = world.creatures;
  const { arrivalRange, gatherRange, gatherFill } = world.settings;
  const distance = lengthOf(x[me] - pointX, z[me] - pointZ);
  if (distance <= arrivalRange || isAtRouteEnd(world, me)) return true;
  if (distance > gatherRange || flies(world, me)) return false;
  const hasProp = propIn(world.terrain, pointX >> PLOT_SHIFT, pointZ >> PLOT_SHIFT) !== PropKind.None;
  const propDepth = hasProp ? prop.radius + radiusOf(world, me) - lengthOf(prop.x - pointX, prop.z - pointZ) : 0;
  if (propDepth > 0 && lengthOf(prop.x - x[me], prop.z - z[me]) <= prop.radius + radiusOf(world, me) + 4 * ELBOW_ROOM)
    return true;
  const count = findAround(world, pointX, pointZ, distance, Kind.Body);
  const rows = foundRows(world);
  let taken = propDepth > 0 ? propDepth * propDepth : 0;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (pace[other] > 0 || lengthOf(x[other] - pointX, z[other] - pointZ) >= distance) continue;
    const width = Math.max(radiusOf(world, other), radiusOf(world, me)) + ELBOW_ROOM;
    taken += width * width;
  }
  return taken * WHOLE >= gatherFill * distance * distance && isStraightWayOpen(world, me, pointX, pointZ, 0);
}

export function returnHome(world: World, me: Creature, rule: Rule): Action {
  if (!travel(world, me, world.creatures.homeX[me], world.creatures.homeZ[me], Gait.Run)) return stand(world, me, rule);
  return intend(world, me, rule, Action.Return, NOBODY);
}
