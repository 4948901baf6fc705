import { NOBODY, NONE } from '../../../engine/tables/table.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { closestKnown, namedTarget } from '../../inputs/addressing.ts';
import { isRejection, type OrderInput, type Rejection, reject } from '../../inputs/inputs.ts';
import { changeRole } from '../../population/roles.ts';
import { wake } from '../../state/due.ts';
import { Flag, Life, Role } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';

export const give = defineActivity({ name: 'give', atOnce: answerThief });
export const refuse = defineActivity({ name: 'refuse', atOnce: answerThief });

function answerThief(world: World, order: OrderInput, party: Creature[]): Creature[] | Rejection {
  const { creatures, bands, settings } = world;
  const lead = bands.lead[order.band];
  const isWaiting = (other: Creature) =>
    creatures.life[other] === Life.Alive && creatures.demandedOf[other] === order.band;
  const at = { x: creatures.x[lead], z: creatures.z[lead] };
  const thief =
    order.target === undefined
      ? closestKnown(world, order, at, settings.sightRange, isWaiting)
      : namedTarget(world, order, order.target);
  if (isRejection(thief)) return thief;
  if (thief === NOBODY || !isWaiting(thief))
    return reject('no-demand', 'No thief is waiting for an answer from this band.');
  if (order.activity === 'refuse') changeRole(world, thief, Role.Hostile);
  else {
    bands.meat[order.band] = 0;
    creatures.flags[thief] |= Flag.Paid;
    wake(world, thief);
    creatures.demandedOf[thief] = NONE;
    creatures.roleUntil[thief] = world.tick + settings.paidTime;
  }
  return party.includes(lead) ? [lead] : party.slice(0, 1);
}
