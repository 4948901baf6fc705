import { isOnItsBeat } from '../life/calendar.ts';
import { defineListPhase } from '../state/phase.ts';
import { Sneak } from '../state/tables/codes.ts';
import { updateSneakState } from './detection.ts';

/** Works out each sneaker's state, once a second and whenever an enemy has just picked it out. Every sneaker has an entry in the orders table. */
export const stealth = defineListPhase({
  name: 'stealth',
  reads: ['x', 'z', 'lift', 'heading', 'role', 'target', 'enemy', 'owner', 'ownerRole'],
  writes: ['sneak', 'orders'],
  range: ({ contact }) => contact,
  perJob: 512,
  length: (world) => world.totals.orders[0],
  at: (world, entry) => world.orders.creature[entry],
  each(world, me) {
    const { sneak, orders } = world.creatures;
    const isDue = isOnItsBeat(world, me) || world.orders.pickedOutAt[orders[me]] === world.tick;
    if (sneak[me] !== Sneak.Off && isDue) updateSneakState(world, me);
  },
});
