/** Serial. Moves the creatures that have left their cell to their new cell's list. */
import { relist } from '../space/cell-index.ts';
import type { World } from '../world/world.ts';

export function refile(world: World): void {
  const { crossings } = world.lists;
  for (let index = 0; index < world.totals.crossings[0]; index++) relist(world, crossings[index]);
  world.totals.crossings[0] = 0;
}
