import { FAR, lengthOf, POINT } from '../../../engine/math/units.ts';
import type { Point } from '../../../engine/terrain/terrain.ts';
import { closestHoard, hoardRowsOf, hoardsSeenBy, idOfHoard, meatInHoard, questsOf } from '../../band-life/hoards.ts';
import { finishQuest } from '../../band-life/quests.ts';
import { deedOf } from '../../bands/bands.ts';
import { defineActivity, type Site } from '../../bands/define-order.ts';
import { type OrderInput, type Rejection, reject } from '../../inputs/inputs.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import { Outcome } from '../../state/tables/order-codes.ts';
import type { World } from '../../state/world.ts';
export const loot = defineActivity({
  name: 'loot',
  says: 'Loot a hoard',
  key: 'o',
  action: 'loot',
  doing: 'looting',
  duration: 'lootTime',
  locate: findHoard,
  complete(world, me) {
    const { hoards, orders, bands } = world;
    const [band, entry] = [world.creatures.band[me], world.creatures.orders[me]];
    const hoard = hoardRowsOf(world).find(
      (one) => hoards.x[one] === orders.x[entry] && hoards.z[one] === orders.z[entry],
    );
    const meat = hoard === undefined ? 0 : meatInHoard(world, hoard);
    if (hoard === undefined || meat === 0) return Outcome.HoardEmpty;
    hoards.lootedAt[hoard] = world.tick;
    bands.meat[band] = Math.min(FAR, bands.meat[band] + meat);
    world.events?.push({ kind: 'looted', ...deedOf(world, me), hoard: idOfHoard(world, hoard), meat: meat / POINT });
    finishQuest(world, me, hoard);
    return Outcome.Finished;
  },
});

/** Of the hoards that the band sees or has been told of, the closest to the point, or else to the doer. */
function findHoard(world: World, order: OrderInput, doer: Creature, point: Point | null): Site | Rejection {
  const { hoards, creatures } = world;
  const known =
    order.seesAll && point
      ? hoardRowsOf(world)
      : [...questsOf(world, order.band), ...hoardsSeenBy(world, world.directory.sideOf(order.band))];
  const isMeant = (hoard: number) =>
    !point || lengthOf(hoards.x[hoard] - point.x, hoards.z[hoard] - point.z) <= world.settings.designateRange;
  const hoard = closestHoard(world, known.filter(isMeant), point ?? { x: creatures.x[doer], z: creatures.z[doer] });
  if (hoard !== undefined) return { x: hoards.x[hoard], z: hoards.z[hoard] };
  return reject('no-hoard', `The band knows of no hoard${point ? ' there' : ''}.`);
}
