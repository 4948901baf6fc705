import { defineOrder } from '../bands/define-order.ts';
import { FOE } from '../bands/subjects.ts';
import { taskOf } from '../decisions/conditions/orders.ts';
import { lookNow } from '../state/due.ts';

export const designate = defineOrder({
  name: 'designate',
  says: 'Mark a target',
  key: 't',
  slot: 'target',
  subject: { ...FOE, otherwise: 'refuse' },
  start(world, me, { subject }) {
    const { orders, creatures } = world;
    const entry = creatures.orders[me];
    orders.designated[entry] = subject;
    lookNow(world, me);
    // An attack that is under way goes after the new target from where that is now.
    if (taskOf(world, me).attacks) [orders.x[entry], orders.z[entry]] = [creatures.x[subject], creatures.z[subject]];
  },
});
