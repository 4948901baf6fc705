import { NOBODY } from '../../engine/tables/table.ts';
import { defineOrder } from '../bands/define-order.ts';
import { endAllOrders } from '../bands/order-status.ts';
import { Sneak } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { NO_TASK, Style } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';

export const asYouWere = defineOrder({
  name: 'as-you-were',
  says: 'As you were',
  key: 'z',
  reachesAll: true,
  atOnce(world, _, party) {
    for (const me of party) standDown(world, me);
    return party;
  },
});

function standDown(world: World, me: Creature): void {
  const { orders, creatures } = world;
  const entry = creatures.orders[me];
  endAllOrders(world, entry, 'replaced', 'as-you-were');
  orders.task[entry] = NO_TASK;
  orders.subject[entry] = NOBODY;
  orders.designated[entry] = NOBODY;
  orders.style[entry] = Style.Best;
  creatures.sneak[me] = Sneak.Off;
}
