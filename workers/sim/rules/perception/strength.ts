import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { distanceBetween } from './distances.ts';
import { Kind, kindOf } from './kinds.ts';
import { areAllies } from './sides.ts';

/** Its hit points now, plus those of packmates or allies nearby. */
export function strengthOf(world: World, me: Creature): number {
  const { x, z, hitPoints } = world.creatures;
  const range = world.settings.strengthRange;
  const count = findAround(
    world,
    x[me],
    z[me],
    range,
    world.creatures.role[me] === Role.Wild ? kindOf(world, me) : Kind.WithRole,
  );
  const rows = foundRows(world);
  let strength = hitPoints[me];
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (other !== me && areAllies(world, me, other) && distanceBetween(world, me, other) <= range) {
      strength += hitPoints[other];
    }
  }
  return strength;
}
