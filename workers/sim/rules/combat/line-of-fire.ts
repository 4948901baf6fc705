import { eastOf, QUARTER_TURN, southOf } from '../../engine/math/angles.ts';
import { lengthOf, scaled } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { isLineClear } from '../../engine/terrain/sight-line.ts';
import { headingToward, radiusOf } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { areAllies } from '../perception/sides.ts';
import { heightOf } from '../perception/sight.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** A missile leaves from beside the thrower's right shoulder, and is aimed at the chest. Both are shares of eye height. */
export const SHOULDER = 900;
export const CHEST = 700;

export function heightAt(world: World, me: Creature, share: number): number {
  return heightOf(world, me) + scaled(world.species.eye[world.creatures.species[me]], share);
}

/** Whether there is a clear line to `foe`, past trunks too, from shoulder height `aside` to the right of the thrower. */
export function isShotClear(world: World, me: Creature, foe: Creature, aside: number): boolean {
  const { x, z } = world.creatures;
  const right = headingToward(world, me, foe) + QUARTER_TURN;
  const fromX = x[me] + eastOf(right, aside);
  const fromZ = z[me] + southOf(right, aside);
  return isLineClear(
    world.terrain,
    fromX,
    heightAt(world, me, SHOULDER),
    fromZ,
    x[foe],
    heightAt(world, foe, CHEST),
    z[foe],
    true,
  );
}

/** Whether a friend stands in that line, short of the foe. */
export function isFriendInTheWay(world: World, me: Creature, foe: Creature, aside: number): boolean {
  const { x, z, lift } = world.creatures;
  const right = headingToward(world, me, foe) + QUARTER_TURN;
  const fromX = x[me] + eastOf(right, aside);
  const fromZ = z[me] + southOf(right, aside);
  const runX = x[foe] - fromX;
  const runZ = z[foe] - fromZ;
  const length = Math.max(1, lengthOf(runX, runZ));
  const count = findAround(world, x[me], z[me], length, Kind.LandWithRole);
  const rows = foundRows(world);
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (other === me || other === foe || lift[other] !== lift[me] || !areAllies(world, me, other)) continue;
    const along = ((x[other] - fromX) * runX + (z[other] - fromZ) * runZ) / length;
    const across = ((x[other] - fromX) * runZ - (z[other] - fromZ) * runX) / length;
    // One who is in the melee is no reason to hold fire, or nobody could support it.
    if (
      along > 0 &&
      along < length - radiusOf(world, foe) - 3 * radiusOf(world, other) &&
      Math.abs(across) <= radiusOf(world, other)
    )
      return true;
  }
  return false;
}
