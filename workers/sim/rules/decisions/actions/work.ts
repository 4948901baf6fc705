/** An activity is going to something and then standing at it. What the work brings about is left to a serial step. */

import { NOBODY } from '../../../engine/tables/table.ts';
import { MAX_PROP_RADIUS } from '../../../engine/terrain/props.ts';
import { missileOf, rangeOf } from '../../combat/weapons.ts';
import { distanceBetween, distanceTo, headingToward, radiusOf, reachGapBetween } from '../../perception/distances.ts';
import { travel } from '../../routing/travel.ts';
import { Action, Gait, Posture, Rule, Weapon } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import { isActivity, Outcome, Task } from '../../state/order-codes.ts';
import { scaled } from '../../state/settings.ts';
import type { World } from '../../state/world.ts';
import { taskOf } from '../conditions/orders.ts';
import { keepsSightOf, pursue } from './assault.ts';
import { attack, fight } from './attack.ts';
import { concludeWithoutWay } from './conclude.ts';
import { face, intend, keepStill, stand, stealthy, topGait } from './intend.ts';

function actionOfActivity(task: Task): Action {
  if (task === Task.Butcher) return Action.Butcher;
  if (task === Task.Shelter) return Action.Shelter;
  if (task === Task.Climb) return Action.Climb;
  if (task === Task.Capture) return Action.Capture;
  return task === Task.Feed ? Action.Feed : Action.Talk;
}

/** Whether it is near enough to its subject, or else to the point of its order, to be at work. */
export function isAtWork(world: World, me: Creature): boolean {
  const { orders, creatures, settings } = world;
  const entry = creatures.orders[me];
  const range =
    creatures.gait[me] === Gait.Stand ? scaled(settings.workRange, settings.hysteresis) : settings.workRange;
  if (orders.subject[entry] !== NOBODY) return reachGapBetween(world, me, orders.subject[entry]) <= range;
  return distanceTo(world, me, orders.x[entry], orders.z[entry]) <= range + radiusOf(world, me) + MAX_PROP_RADIUS;
}

/** From a perch it throws at any threat in range, and otherwise waits. */
function perch(world: World, me: Creature): Action {
  const threat = world.creatures.threat[me];
  const missile = missileOf(world, me);
  if (threat === NOBODY || missile === Weapon.Hands || distanceBetween(world, me, threat) > rangeOf(world, missile)) {
    keepStill(world, me);
    return intend(world, me, Rule.Activity, Action.Climb, NOBODY);
  }
  world.creatures.weapon[me] = missile;
  face(world, me, headingToward(world, me, threat));
  return intend(world, me, Rule.Activity, Action.Attack, threat);
}

export function work(world: World, me: Creature): Action {
  const { orders, creatures } = world;
  const entry = creatures.orders[me];
  const task: Task = orders.task[entry];
  const subject = orders.subject[entry];
  if (orders.outcome[entry] !== Outcome.None) return stand(world, me, Rule.Activity);
  if (task === Task.Subdue) {
    return keepsSightOf(world, me, entry, subject)
      ? fight(world, me, Rule.Activity, Action.Subdue, subject)
      : pursue(world, me, entry, Rule.Activity);
  }
  if (creatures.posture[me] === Posture.UpTree) return perch(world, me);
  if (isAtWork(world, me))
    face(world, me, subject === NOBODY ? creatures.heading[me] : headingToward(world, me, subject));
  else {
    const x = subject === NOBODY ? orders.x[entry] : creatures.x[subject];
    const z = subject === NOBODY ? orders.z[entry] : creatures.z[subject];
    if (!travel(world, me, x, z, stealthy(world, me, task === Task.Climb ? topGait(world, me) : Gait.Run)))
      return concludeWithoutWay(world, me);
    return intend(world, me, Rule.Activity, Action.Approach, NOBODY);
  }
  return intend(world, me, Rule.Activity, actionOfActivity(task), NOBODY);
}

export function dropActivityAndAttack(world: World, me: Creature, rule: Rule, foe: Creature): Action {
  if (isActivity(taskOf(world, me))) world.orders.outcome[world.creatures.orders[me]] = Outcome.Danger;
  return attack(world, me, rule, foe);
}
