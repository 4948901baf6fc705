import { tellOfHoard } from '../../band-life/quests.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { isLivingOther } from '../../bands/subjects.ts';
import { Role } from '../../state/tables/codes.ts';
import { Outcome } from '../../state/tables/order-codes.ts';

export const talk = defineActivity({
  name: 'talk',
  says: 'Talk',
  key: '3',
  action: 'talk',
  duration: 'talkTime',
  subject: {
    says: 'a neutral person or an ally',
    otherwise: 'closest',
    fits(world, me, other) {
      const { role, band } = world.creatures;
      return (
        isLivingOther(world, me, other) &&
        (role[other] === Role.Neutral || (band[other] === band[me] && role[other] !== Role.Member))
      );
    },
  },
  complete(world, me, other) {
    if (world.creatures.role[other] === Role.Neutral) tellOfHoard(world, other, me);
    return Outcome.Finished;
  },
});
