import { floorUnder } from '../../engine/terrain/walls.ts';
import { taskOf } from '../decisions/conditions/orders.ts';
import { radiusOf } from '../perception/distances.ts';
import { Flag, Gait, Posture } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { gravityOf } from './speeds.ts';

/** Part of `settle`. Reads the walls; writes its own height above the ground. */

/** Steps up or down onto whatever is under it, or falls if that is more than a step below. */
export function findFooting(world: World, me: Creature): void {
  const { x, z, lift, climb, flags } = world.creatures;
  const { stepHeight } = world.settings;
  const floor = floorUnder(world.terrain.walls, x[me], z[me], radiusOf(world, me), lift[me] + stepHeight);
  const isFalling = (flags[me] & Flag.Falling) !== 0 || lift[me] - floor > stepHeight;
  const speed = climb[me] - gravityOf(world);
  if (isFalling && lift[me] + speed > floor) {
    lift[me] += speed;
    climb[me] = speed;
    flags[me] |= Flag.Falling;
  } else {
    lift[me] = floor;
    climb[me] = 0;
    flags[me] &= ~Flag.Falling;
  }
}

/** It stays up its tree only while it keeps still, under an order that lets it. */
export function climbDown(world: World, me: Creature): void {
  const { posture, gait, lift, x, z } = world.creatures;
  if (gait[me] === Gait.Stand && taskOf(world, me).perches) return;
  posture[me] = Posture.OnFoot;
  lift[me] = floorUnder(world.terrain.walls, x[me], z[me], 0, lift[me]);
}
