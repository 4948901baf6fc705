import { resetRows } from '../../engine/tables/table.ts';
import { defineOrder, type OrderKind } from '../bands/define-order.ts';
import { deferredRowsOf } from '../bands/order-status.ts';
import { carryOut } from '../inputs/commands.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { DEFERRED_COLUMNS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';

export const signal = defineOrder({
  name: 'signal',
  reachesAll: true,
  atOnce(world, _, party, kinds) {
    for (const me of party) release(world, me, kinds);
    return party;
  },
});

/** In the order in which they were given. */
function release(world: World, me: Creature, kinds: readonly OrderKind[]): void {
  const { serial, order, x, z, sign, subject } = world.deferred;
  const rows = deferredRowsOf(world, world.creatures.orders[me]).sort((a, b) => serial[a] - serial[b]);
  for (const row of rows) {
    const site = { x: x[row], z: z[row], sign: sign[row] };
    carryOut(world, me, { serial: serial[row], kind: kinds[order[row]], subject: subject[row], ...site });
    resetRows(DEFERRED_COLUMNS, world.deferred, row, row + 1);
  }
}
