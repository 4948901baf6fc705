import { NONE } from '../../../engine/tables/table.ts';
import { ownerFor } from '../../bands/allies.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { setOwner } from '../../bands/owners.ts';
import { isCaptiveAtHand } from '../../bands/subjects.ts';
import { isAlive } from '../../perception/sides.ts';
import { changeRole } from '../../population/roles.ts';
import { Role } from '../../state/tables/codes.ts';
import { Outcome } from '../../state/tables/order-codes.ts';

export const capture = defineActivity({
  name: 'capture',
  says: 'Capture',
  key: '7',
  action: 'capture',
  doing: 'tying up',
  duration: 'captureTime',
  traits: { bravesDanger: true },
  subject: {
    says: 'a subdued or staked animal',
    otherwise: 'closest',
    fits: (world, me, other) =>
      isCaptiveAtHand(world, me, other) || (isAlive(world, other) && world.creatures.role[other] === Role.Subdued),
  },
  complete(world, me, animal) {
    if (world.creatures.role[animal] === Role.Subdued)
      changeRole(world, animal, Role.Captured, NONE, ownerFor(world, me));
    else setOwner(world, animal, ownerFor(world, me));
    return Outcome.Finished;
  },
});
