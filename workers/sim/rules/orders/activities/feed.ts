import { enlist, hasRoomForAlly } from '../../bands/allies.ts';
import { nameOfBand } from '../../bands/bands.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { isCaptiveAtHand } from '../../bands/subjects.ts';
import { eventAbout } from '../../state/lookup.ts';
import { Role } from '../../state/tables/codes.ts';
import { Outcome } from '../../state/tables/order-codes.ts';

/** It goes on, meal by meal, until the captive is tame. */
export const feed = defineActivity({
  name: 'feed',
  says: 'Feed a captive',
  key: '9',
  action: 'feed',
  doing: 'feeding',
  duration: 'feedTime',
  price: 'feedMeat',
  subject: { says: 'a captive that is staked, or led by the band', otherwise: 'closest', fits: isCaptiveAtHand },
  complete(world, me, captive) {
    const { tameness, band, id } = world.creatures;
    if (!hasRoomForAlly(world, band[me])) return Outcome.NoRoom;
    if (++tameness[captive] < world.settings.tameMeals) return Outcome.None;
    enlist(world, me, captive, Role.Pet);
    world.events?.push({
      kind: 'tamed',
      ...eventAbout(world, captive),
      by: id[me],
      band: nameOfBand(world, band[me]),
    });
    return Outcome.Finished;
  },
});
