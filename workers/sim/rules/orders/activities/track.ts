import { NOBODY } from '../../../engine/tables/table.ts';
import { idOfSign, signRowsOf } from '../../band-life/signs.ts';
import { defineActivity, type Site } from '../../bands/define-order.ts';
import { conclude, concludeWithoutWay } from '../../decisions/actions/conclude.ts';
import { halt, intend, stealthy } from '../../decisions/actions/intend.ts';
import { isSo } from '../../decisions/why.ts';
import { type OrderInput, type Rejection, reject } from '../../inputs/inputs.ts';
import { distanceTo } from '../../perception/distances.ts';
import { travel } from '../../routing/travel.ts';
import { SignKind } from '../../state/tables/band-life-tables.ts';
import { Action, Gait, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import { Outcome } from '../../state/tables/order-codes.ts';
import type { World } from '../../state/world.ts';
/** `readSigns` moves its goal along with the sign's maker, and ends it. */
export const track = defineActivity({
  name: 'track',
  says: 'Track',
  key: 'k',
  action: 'track',
  locate: findSign,
  act(world, me, entry) {
    const { x, z, waits } = world.orders;
    if (isSo('waits for the others', waits[entry] === 1)) return halt(world, me, Rule.Activity, Action.Track);
    // It has got there, and still sees nothing.
    if (distanceTo(world, me, x[entry], z[entry]) <= world.settings.waypointRange && isSignFresh(world, me))
      return conclude(world, me, Outcome.TrailLost);
    if (!travel(world, me, x[entry], z[entry], stealthy(world, me, Gait.Run))) return concludeWithoutWay(world, me);
    return intend(world, me, Rule.Activity, Action.Track, NOBODY);
  },
});

function isSignFresh(world: World, me: Creature): boolean {
  return world.bands.signsReadAt[world.creatures.band[me]] === world.tick;
}

/** The sign named, else the nearest tracks, else the nearest of any kind. */
function findSign(world: World, { band, sign }: OrderInput): Site | Rejection {
  const { serial, kind, x, z } = world.signs;
  const rows = signRowsOf(world, band);
  const row =
    sign === undefined
      ? (rows.find((one) => kind[one] === SignKind.Tracks) ?? rows.at(0))
      : rows.find((one) => idOfSign(serial[one]) === sign);
  if (row !== undefined) return { x: x[row], z: z[row], sign: serial[row] };
  return sign === undefined
    ? reject('no-sign', 'The band has found no signs.')
    : reject(
        'unknown-sign',
        `The band has no sign ${JSON.stringify(sign)}. Its "band" message lists those that it has.`,
      );
}
