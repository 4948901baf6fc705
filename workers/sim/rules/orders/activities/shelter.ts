import { NONE } from '../../../engine/tables/table.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { wholeHitPoints } from '../../life/age.ts';
import { shelterNear } from '../../state/lookup.ts';
import { Outcome } from '../../state/tables/order-codes.ts';

/** With no shelter near, it makes do where it stands. */
export const shelter = defineActivity({
  name: 'shelter',
  says: 'Shelter',
  key: '1',
  action: 'shelter',
  place(world, me) {
    const nearest = shelterNear(world, world.creatures.x[me], world.creatures.z[me], world.settings.shelterRange);
    return nearest === NONE ? undefined : { x: world.shelters.x[nearest], z: world.shelters.z[nearest] };
  },
  complete: (world, me) =>
    world.creatures.hitPoints[me] === wholeHitPoints(world, me) ? Outcome.Finished : Outcome.None,
});
