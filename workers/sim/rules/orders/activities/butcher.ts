import { FAR } from '../../../engine/math/units.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { removeCarcass } from '../../combat/death.ts';
import { Life } from '../../state/tables/codes.ts';
import { Outcome } from '../../state/tables/order-codes.ts';

export const butcher = defineActivity({
  name: 'butcher',
  says: 'Butcher',
  key: 'b',
  action: 'butcher',
  duration: 'butcherTime',
  subject: {
    says: 'a carcass',
    otherwise: 'closest',
    fits: (world, _, other) => world.creatures.life[other] === Life.Carcass,
  },
  complete(world, me, carcass) {
    const { band, meat } = world.creatures;
    world.bands.meat[band[me]] = Math.min(FAR, world.bands.meat[band[me]] + meat[carcass]);
    removeCarcass(world, carcass);
    return Outcome.Finished;
  },
});
