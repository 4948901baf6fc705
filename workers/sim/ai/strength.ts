import { Kind, kindOf } from '../space/kinds.ts';
import { distanceBetween } from '../space/measures.ts';
import { findAround, foundRows } from '../space/nearby.ts';
import type { Creature } from '../world/creatures.ts';
import { areAllies } from '../world/sides.ts';
import { Role } from '../world/words.ts';
import type { World } from '../world/world.ts';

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
