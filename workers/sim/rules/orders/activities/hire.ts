import { enlist } from '../../bands/allies.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { isForHire } from '../../bands/subjects.ts';
import { Role } from '../../state/tables/codes.ts';
import { Outcome } from '../../state/tables/order-codes.ts';

/** Hiring a warrior again extends its time. */
export const hire = defineActivity({
  name: 'hire',
  says: 'Hire',
  key: '4',
  action: 'talk',
  duration: 'talkTime',
  price: 'hirePrice',
  subject: { says: 'a neutral person', otherwise: 'closest', fits: isForHire },
  complete(world, me, person) {
    const { role, roleUntil } = world.creatures;
    if (role[person] !== Role.Warrior) return enlist(world, me, person, Role.Warrior);
    roleUntil[person] += world.settings.hireTime;
    return Outcome.Finished;
  },
});
