import { eastOf, QUARTER_TURN, southOf } from '../math/angles.ts';
import { isLineClear } from '../terrain/sight-line.ts';
import type { Creature } from '../world/creatures.ts';
import { scaled } from '../world/settings.ts';
import type { World } from '../world/world.ts';
import { headingToward } from './measures.ts';
import { heightOf } from './sight.ts';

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
