import { WHOLE } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { missileOf, rangeOf } from '../../combat/weapons.ts';
import { distanceTo, radiusOf, reachGapBetween } from '../../perception/distances.ts';
import { canSee } from '../../perception/sight.ts';
import { travel } from '../../routing/travel.ts';
import { Action, Gait, Rule, Weapon } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import { Outcome } from '../../state/order-codes.ts';
import { scaled } from '../../state/settings.ts';
import type { World } from '../../state/world.ts';
import { attack } from './attack.ts';
import { conclude, concludeWithoutWay } from './conclude.ts';
import { flee } from './flee.ts';
import { intend, stand, stealthy } from './intend.ts';

/** The designated target, else the one that it has taken on, else the closest. */
function foeOf(world: World, me: Creature, entry: number): Creature {
  const { subject, designated } = world.orders;
  if (designated[entry] !== NOBODY) subject[entry] = designated[entry];
  else if (subject[entry] === NOBODY) subject[entry] = world.creatures.target[me];
  return subject[entry];
}

/** Goes to where it last saw its foe, and gives up if that does not bring it back into sight. */
export function pursue(world: World, me: Creature, entry: number, rule: Rule): Action {
  const { x, z, sightedAt } = world.orders;
  const isThere = distanceTo(world, me, x[entry], z[entry]) <= world.settings.waypointRange;
  // Time spent getting there does not count, as a sneaker may need a minute for it.
  if (!isThere && world.creatures.pace[me] > 0) sightedAt[entry] = world.tick;
  if (world.tick - sightedAt[entry] > world.settings.pursuitTime) return conclude(world, me, Outcome.TargetLost);
  if (isThere) return stand(world, me, rule);
  if (!travel(world, me, x[entry], z[entry], stealthy(world, me, Gait.Run))) return concludeWithoutWay(world, me);
  return intend(world, me, rule, Action.Approach, NOBODY);
}

/** Whether it sees `foe`. If so, it notes where. */
export function keepsSightOf(world: World, me: Creature, entry: number, foe: Creature): boolean {
  if (foe !== world.creatures.target[me] && !canSee(world, me, foe)) return false;
  world.orders.sightedAt[entry] = world.tick;
  world.orders.x[entry] = world.creatures.x[foe];
  world.orders.z[entry] = world.creatures.z[foe];
  return true;
}

/** `attack` and `stealth-attack`. It keeps to one foe, or a herd would never lose more than a little blood each. */
export function assault(world: World, me: Creature, entry: number): Action {
  const foe = foeOf(world, me, entry);
  if (foe === NOBODY) return conclude(world, me, Outcome.NoTarget);
  if (!keepsSightOf(world, me, entry, foe)) return pursue(world, me, entry, Rule.Order);
  return attack(world, me, Rule.Order, foe);
}

/** Stays out of reach, and between retreats throws if it has anything to throw. With nothing in sight it waits. */
export function keepDistance(world: World, me: Creature): Action {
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
