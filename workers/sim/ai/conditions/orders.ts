import type { Creature } from '../../world/creatures.ts';
import { NONE } from '../../world/table.ts';
import { Task } from '../../world/words.ts';
import type { World } from '../../world/world.ts';

export function hasOrder(world: World, me: Creature): boolean {
  const entry = world.creatures.orders[me];
  return entry !== NONE && world.orders.task[entry] !== Task.None;
}

/** The reflexes about threats yield to an unfinished `goto`, or any passing animal would reverse the order. */
export function isUnderWay(world: World, me: Creature): boolean {
  const entry = world.creatures.orders[me];
  return entry !== NONE && world.orders.task[entry] === Task.Goto && world.orders.arrived[entry] === 0;
}
