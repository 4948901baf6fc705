import { NOBODY } from '../world/table.ts';
import { Life } from '../world/words.ts';
import type { World } from '../world/world.ts';

/** Serial. Orders must not go on naming a creature that has died or gone, since its row may be used again. */
export function forgetTheGone(world: World): void {
  const { life } = world.creatures;
  const { subject, designated } = world.orders;
  for (let entry = 0; entry < world.totals.orders[0]; entry++) {
    if (subject[entry] !== NOBODY && life[subject[entry]] !== Life.Alive) subject[entry] = NOBODY;
    if (designated[entry] !== NOBODY && life[designated[entry]] !== Life.Alive) designated[entry] = NOBODY;
  }
}
