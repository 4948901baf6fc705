import type { Creature } from '../world/creatures.ts';
import type { World } from '../world/world.ts';

/** What one creature does to another's row, or to a side table, waits for a serial step. */
export const enum Intent {
  Blow,
  Bite,
  Rot,
  Throw,
  Demand,
  /** Its role has run out. */
  Outlive,
}

const INTENT_BITS = 3;

export function addIntent(world: World, me: Creature, intent: Intent): void {
  world.lists.intents[Atomics.add(world.totals.intents, 0, 1)] = (me << INTENT_BITS) | intent;
}

/** Who has that intent this tick, in id order. */
export function creaturesIntending(world: World, intent: Intent): Creature[] {
  const { intents } = world.lists;
  const { id } = world.creatures;
  const found: Creature[] = [];
  for (let index = 0; index < world.totals.intents[0]; index++) {
    if ((intents[index] & ((1 << INTENT_BITS) - 1)) === intent) found.push(intents[index] >> INTENT_BITS);
  }
  return found.sort((a, b) => (id[a] < id[b] ? -1 : 1));
}
