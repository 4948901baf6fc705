import type { Creature } from './tables/creatures.ts';
import type { World } from './world.ts';

/**
 * Each creature has two countdowns, of the ticks on which it is sure to do just what it did on the last: `moveIn` for the
 * phases that move it, and `thinkIn` for looking and deciding. They are caches, and zero, which means due, is always safe.
 * Whatever changes a creature from outside must wake it. Any thread may, since all write zero.
 */

export function wakeToMove(world: World, me: Creature): void {
  world.creatures.moveIn[me] = 0;
}

export function wakeToThink(world: World, me: Creature): void {
  world.creatures.thinkIn[me] = 0;
}

export function wake(world: World, me: Creature): void {
  wakeToMove(world, me);
  wakeToThink(world, me);
}

/** Brings its next search forward to this tick. */
export function lookNow(world: World, me: Creature): void {
  world.creatures.lookAt[me] = world.tick;
  wakeToThink(world, me);
}
