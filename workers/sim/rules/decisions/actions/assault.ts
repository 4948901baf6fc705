import { NOBODY } from '../../../engine/tables/table.ts';
import { distanceTo } from '../../perception/distances.ts';
import { canSee } from '../../perception/sight.ts';
import { travel } from '../../routing/travel.ts';
import { Action, Gait, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import { Outcome } from '../../state/tables/order-codes.ts';
import type { World } from '../../state/world.ts';
import { wasActingOn } from '../conditions/thresholds.ts';
import { attack } from './attack.ts';
import { conclude, concludeWithoutWay } from './conclude.ts';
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
  // Time spent getting there does not count, as a sneaker may need a minute for it, and nor does a rest on the way.
  if (!isThere && (world.creatures.pace[me] > 0 || !wasActingOn(world, me, rule))) sightedAt[entry] = world.tick;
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
