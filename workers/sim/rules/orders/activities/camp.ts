import { FOOT } from '../../../engine/math/units.ts';
import { isFirmGround } from '../../../engine/terrain/footing.ts';
import { deedOf } from '../../bands/bands.ts';
import { isInCamp } from '../../bands/camp.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { reject } from '../../inputs/inputs.ts';
import { Outcome } from '../../state/tables/order-codes.ts';
/** A band has one camp. Building another moves it, stores and all. */
export const camp = defineActivity({
  name: 'camp',
  says: 'Build a camp',
  key: '0',
  action: 'camp',
  doing: 'building a camp',
  duration: 'campBuildTime',
  price: 'campPrice',
  locate(world, { band }, doer, point) {
    const { x, z } = point ?? { x: world.creatures.x[doer], z: world.creatures.z[doer] };
    if (isInCamp(world, band, x, z)) return reject('has-camp', "The band's camp is already there.");
    return isFirmGround(world.terrain, x, z, world.settings.maxGrade)
      ? { x, z }
      : reject('no-ground', 'A camp needs firm ground, and that is water or a cliff.');
  },
  complete(world, me) {
    const { hasCamp, campX, campZ } = world.bands;
    const [band, entry] = [world.creatures.band[me], world.creatures.orders[me]];
    const [x, z] = [world.orders.x[entry], world.orders.z[entry]];
    if (isInCamp(world, band, x, z)) return Outcome.HasCamp;
    const status = hasCamp[band] === 1 ? 'moved' : 'built';
    world.events?.push({ kind: 'camp', ...deedOf(world, me), x: x / FOOT, z: z / FOOT, status });
    [hasCamp[band], campX[band], campZ[band]] = [1, x, z];
    return Outcome.Finished;
  },
});
