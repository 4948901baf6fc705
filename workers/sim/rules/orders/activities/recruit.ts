import { enlist } from '../../bands/allies.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { isForHire } from '../../bands/subjects.ts';
import { Role } from '../../state/tables/codes.ts';

export const recruit = defineActivity({
  name: 'recruit',
  says: 'Recruit',
  key: '5',
  action: 'talk',
  duration: 'talkTime',
  price: 'recruitPrice',
  subject: { says: 'a neutral person or a hired warrior', otherwise: 'closest', fits: isForHire },
  complete: (world, me, person) => enlist(world, me, person, Role.Companion),
});
