import { clamp, FOOT, lengthOf, WHOLE } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { PLOT_SHIFT, PropKind, prop, propIn } from '../../engine/terrain/props.ts';
import { defineOrder } from '../bands/define-order.ts';
import { concludeWithoutWay } from '../decisions/actions/conclude.ts';
import { intend, stand, stealthy } from '../decisions/actions/intend.ts';
import { reject } from '../inputs/inputs.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { distanceTo, radiusOf } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { flies } from '../perception/sides.ts';
import { dropRoute } from '../routing/route.ts';
import { isAtRouteEnd, travel } from '../routing/travel.ts';
import { Action, Gait, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

export const goto = defineOrder({
  name: 'goto',
  says: 'Go to',
  key: 'g',
  needsPoint: true,
  traits: { outranksDanger: true },
  objection(world, me, { x, z }) {
    const { id, owner } = world.creatures;
    const { orderedLeash } = world.settings;
    if (owner[me] === NOBODY || distanceTo(world, owner[me], x, z) <= orderedLeash) return null;
    return reject('leash', `The point is more than ${orderedLeash / FOOT} ft from the owner of ${id[me]}.`);
  },
  place(world, me, { x, z }) {
    const radius = radiusOf(world, me);
    return { x: clamp(x, radius, world.terrain.width - radius), z: clamp(z, radius, world.terrain.depth - radius) };
  },
  act: goToPoint,
});

/** Goes to the point of its order, then holds where it came to rest, which in a crowd is short of the point. */
function goToPoint(world: World, me: Creature, entry: number): Action {
  const { creatures, orders } = world;
  const hasBeenThere = orders.arrived[entry] === 1;
  const x = hasBeenThere ? creatures.goalX[me] : orders.x[entry];
  const z = hasBeenThere ? creatures.goalZ[me] : orders.z[entry];
  const isHolding = hasBeenThere && creatures.action[me] !== Action.Goto;
  if (isHolding && distanceTo(world, me, x, z) <= world.settings.holdRange) return stand(world, me, Rule.Order);
  if (hasArrived(world, me, x, z)) {
    dropRoute(world, me);
    orders.arrived[entry] = 1;
    creatures.goalX[me] = creatures.x[me];
    creatures.goalZ[me] = creatures.z[me];
    return stand(world, me, Rule.Order);
  }
  if (!travel(world, me, x, z, stealthy(world, me, Gait.Run))) return concludeWithoutWay(world, me);
  return intend(world, me, Rule.Order, Action.Goto, NOBODY);
}

const ELBOW_ROOM = FOOT / 2;

/** Only one body fits on a point, so it is there when those at rest fill enough of the ground that is nearer. */
function hasArrived(world: World, me: Creature, pointX: number, pointZ: number): boolean {
  const { x, z, pace } = world.creatures;
  const { arrivalRange, gatherRange, gatherFill } = world.settings;
  const distance = lengthOf(x[me] - pointX, z[me] - pointZ);
  if (distance <= arrivalRange || isAtRouteEnd(world, me)) return true;
  if (distance > gatherRange) return false;
  const hasProp = propIn(world.terrain, pointX >> PLOT_SHIFT, pointZ >> PLOT_SHIFT) !== PropKind.None;
  const propDepth = hasProp ? prop.radius + radiusOf(world, me) - lengthOf(prop.x - pointX, prop.z - pointZ) : 0;
  if (propDepth > 0 && lengthOf(prop.x - x[me], prop.z - z[me]) <= prop.radius + radiusOf(world, me) + 4 * ELBOW_ROOM)
    return true;
  if (flies(world, me)) return false;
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
