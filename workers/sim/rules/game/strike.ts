import { POINT } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { addHit } from '../combat/wounds.ts';
import { reject, type StrikeInput, type Verdict } from '../inputs/inputs.ts';
import { distanceBetween } from '../perception/distances.ts';
import { isAlive, isUnseen } from '../perception/sides.ts';
import { idOf } from '../state/lookup.ts';
import { Sneak, Weapon } from '../state/tables/codes.ts';
import { MAX_STRIKES } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
/** Serial. Deals a game's own damage, which lands with the tick's other blows. The game is the judge of reach and sight. */

export function admitStrike(world: World, strike: StrikeInput): Verdict {
  const { id, sneak, orders } = world.creatures;
  const by = world.directory.avatars().get(idOf(world, strike.by));
  if (by === undefined) return reject('not-avatar', `${JSON.stringify(strike.by)} is not a living avatar.`);
  const victim = world.directory.rowOf(strike.target);
  if (victim === NOBODY || !isAlive(world, victim))
    return reject('unknown-target', `There is no living creature ${JSON.stringify(strike.target)}.`);
  if (victim === by) return reject('self', `${id[by]} cannot be its own target.`);
  if (world.totals.wounds[0] === MAX_STRIKES) return reject('too-many-strikes', `A tick takes ${MAX_STRIKES} strikes.`);

  addHit(world, victim, {
    by,
    weapon: Weapon.Strike,
    damage: Math.round(strike.damage * POINT),
    fromHiding: isUnseen(world, by),
    fromAfar: distanceBetween(world, by, victim) > world.settings.closeRange,
  });
  // Or the victim could not turn on a striker behind it.
  if (sneak[by] !== Sneak.Off) [sneak[by], world.orders.exposedBy[orders[by]]] = [Sneak.Exposed, id[victim]];
  return { status: 'accepted', order: 0, creatures: [id[victim]] };
}
