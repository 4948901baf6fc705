import type { Creature } from './creatures.ts';
import type { World } from './world.ts';

/** What one creature does to another's row, or to a side table, waits for a serial step. */
export const enum Intent {
  Blow,
  Bite,
  Rot,
  Throw,
  Demand,
  /** Its role has run out. */
  ExpireRole,
  /** A leader, for its herd. */
  Graze,
  Breed,
  Starve,
  DieOfAge,
  Split,
  Merge,
  Stray,
  Kinds,
}

/** Who has each intent, in id order. */
export type Intents = Creature[][];

const INTENT_BITS = 4;

export function addIntent(world: World, me: Creature, intent: Intent): void {
  world.lists.intents[Atomics.add(world.totals.intents, 0, 1)] = (me << INTENT_BITS) | intent;
}

/** Empties the tick's list. */
export function takeIntents(world: World): Intents {
  const { intents } = world.lists;
  const { id } = world.creatures;
  const byKind: Intents = [];
  for (let kind = 0; kind < Intent.Kinds; kind++) byKind.push([]);
  for (let index = 0; index < world.totals.intents[0]; index++)
    byKind[intents[index] & ((1 << INTENT_BITS) - 1)].push(intents[index] >> INTENT_BITS);
  world.totals.intents[0] = 0;
  for (const creatures of byKind) if (creatures.length > 1) creatures.sort((a, b) => (id[a] < id[b] ? -1 : 1));
  return byKind;
}
