import { Kind, kindOf } from '../space/kinds.ts';
import { distanceBetween } from '../space/measures.ts';
import { findAround, foundRows } from '../space/nearby.ts';
import type { Creature } from '../world/creatures.ts';
import { NONE } from '../world/table.ts';
import type { World } from '../world/world.ts';

export function areAllies(world: World, me: Creature, other: Creature): boolean {
  const { band, herd } = world.creatures;
  return band[me] !== NONE ? band[me] === band[other] : herd[me] !== NONE && herd[me] === herd[other];
}

/** Its hit points now, plus those of packmates or allies nearby. */
export function strengthOf(world: World, me: Creature): number {
  const { x, z, hitPoints } = world.creatures;
  const range = world.settings.strengthRange;
  const count = findAround(world, x[me], z[me], range, kindOf(world, me) & Kind.Living);
  const rows = foundRows();
  let strength = hitPoints[me];
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (other !== me && areAllies(world, me, other) && distanceBetween(world, me, other) <= range) {
      strength += hitPoints[other];
    }
  }
  return strength;
}
