import { defineActivity } from '../../bands/define-order.ts';
import { isLivingOther } from '../../bands/subjects.ts';
import { keepsSightOf, pursue } from '../../decisions/actions/assault.ts';
import { fight } from '../../decisions/actions/attack.ts';
import { isWildAnimal } from '../../perception/sides.ts';
import { Action, Role, Rule } from '../../state/tables/codes.ts';
import { Outcome, Style } from '../../state/tables/order-codes.ts';

export const subdue = defineActivity({
  name: 'subdue',
  says: 'Subdue',
  key: '6',
  traits: { weapon: Style.Hand, needsSight: true, bravesDanger: true },
  subject: {
    says: 'a wild animal',
    otherwise: 'closest',
    fits: (world, me, other) => isLivingOther(world, me, other) && isWildAnimal(world, other),
    outcome: (world, other) => (world.creatures.role[other] === Role.Subdued ? Outcome.Finished : Outcome.TargetGone),
  },
  act(world, me, entry) {
    const animal = world.orders.subject[entry];
    return keepsSightOf(world, me, entry, animal)
      ? fight(world, me, Rule.Activity, Action.Subdue, animal)
      : pursue(world, me, entry, Rule.Activity);
  },
});
