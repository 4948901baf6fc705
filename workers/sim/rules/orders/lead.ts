import { defineOrder } from '../bands/define-order.ts';
import { addressees, isInParty } from '../inputs/addressing.ts';
import { isRejection, type OrderInput, type Rejection, reject } from '../inputs/inputs.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

export const lead = defineOrder({
  name: 'lead',
  says: 'Take the lead',
  key: 'l',
  needsBand: true,
  atOnce: switchLead,
});

function switchLead(world: World, order: OrderInput, party: Creature[]): Creature[] | Rejection {
  const chosen =
    order.target === undefined
      ? party
      : addressees(world, { ...order, to: [order.target] }, (me) => isInParty(world, me));
  if (isRejection(chosen)) return chosen;
  if (chosen.length !== 1 || world.creatures.role[chosen[0]] !== Role.Member)
    return reject('needs-member', 'Name one band member, in "to", to be the lead.');
  world.bands.lead[order.band] = chosen[0];
  return chosen;
}
