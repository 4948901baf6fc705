import { NOBODY } from '../../../engine/tables/table.ts';
import { defineActivity } from '../../bands/define-order.ts';
import { namedTarget } from '../../inputs/addressing.ts';
import { isRejection, type OrderInput, type Rejection, reject } from '../../inputs/inputs.ts';
import { wake } from '../../state/due.ts';
import { Role } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';

export const stake = defineActivity({
  name: 'stake',
  says: 'Stake a captive',
  key: '8',
  atOnce: tieUpCaptives,
});

/** Ties up the captives that they lead, or the one named, where those stand. */
function tieUpCaptives(world: World, order: OrderInput, party: Creature[]): Creature[] | Rejection {
  const { owner, role, x, z } = world.creatures;
  const named = order.target === undefined ? null : namedTarget(world, order, order.target);
  if (isRejection(named)) return named;
  const leaders = party.filter((me) => {
    const led = world.directory
      .around(x[me], z[me], world.settings.sightRange)
      .filter((other) => role[other] === Role.Captured && owner[other] === me && (named === null || named === other));
    for (const captive of led) {
      owner[captive] = NOBODY;
      wake(world, captive);
    }
    return led.length > 0;
  });
  return leaders.length > 0 ? leaders : reject('no-captive', 'None of them is leading such a captive.');
}
