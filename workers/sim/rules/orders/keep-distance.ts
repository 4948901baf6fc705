import { scaled, WHOLE } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { defineOrder } from '../bands/define-order.ts';
import { missileOf, rangeOf } from '../combat/weapons.ts';
import { attack } from '../decisions/actions/attack.ts';
import { flee } from '../decisions/actions/flee.ts';
import { stand } from '../decisions/actions/intend.ts';
import { radiusOf, reachGapBetween } from '../perception/distances.ts';
import { Action, Rule, Weapon } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Style } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';

export const keepDistance = defineOrder({
  name: 'keep-distance',
  says: 'Keep distance',
  key: 'd',
  traits: { weapon: Style.Missile, bravesDanger: true },
  act: stayOutOfReach,
});

/** Stays out of reach, and between retreats throws if it has anything to throw. With nothing in sight it waits. */
function stayOutOfReach(world: World, me: Creature): Action {
  const { target, threat, action, striking } = world.creatures;
  const foe = target[me];
  const danger = threat[me] === NOBODY ? foe : threat[me];
  if (danger === NOBODY) return stand(world, me, Rule.Order);
  const missile = missileOf(world, me);
  const { keepAwayRange, hysteresis, throwDepth } = world.settings;
  // It must stop running before it is out of its own range.
  const clear =
    missile === Weapon.Hands
      ? scaled(keepAwayRange, hysteresis)
      : Math.min(
          scaled(keepAwayRange, hysteresis),
          scaled(rangeOf(world, missile), throwDepth) - radiusOf(world, danger),
        );
  const limit = action[me] === Action.Flee ? clear : (clear * WHOLE) / hysteresis;
  if (striking[me] === NOBODY && reachGapBetween(world, me, danger) < limit) return flee(world, me, Rule.Order, danger);
  if (missile !== Weapon.Hands && foe !== NOBODY) return attack(world, me, Rule.Order, foe);
  return stand(world, me, Rule.Order);
}
