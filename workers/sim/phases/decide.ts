/**
 * Runs every living creature's ladder.
 * Reads others' places, lives and hit points. Writes only its own intent, flags and entry in the orders table.
 */
import { think } from '../ai/think.ts';
import { Life } from '../world/words.ts';
import type { World } from '../world/world.ts';

export function decide(world: World, range: number): void {
  const { life } = world.creatures;
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    if (life[me] === Life.Alive) think(world, me);
  }
}
