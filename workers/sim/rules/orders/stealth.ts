import { defineOrder } from '../bands/define-order.ts';
import { Sneak } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

export const startStealth = defineOrder({
  name: 'stealth',
  says: 'Sneak',
  key: 's',
  slot: 'stance',
  start: startSneaking,
});

export const noStealth = defineOrder({
  name: 'no-stealth',
  says: 'Stop sneaking',
  key: 'n',
  slot: 'stance',
  start(world, me) {
    world.creatures.sneak[me] = Sneak.Off;
  },
});

export function startSneaking(world: World, me: Creature): void {
  world.creatures.sneak[me] ||= Sneak.Hidden;
}
