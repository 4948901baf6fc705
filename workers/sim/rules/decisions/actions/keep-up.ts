import { FOOT } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { strideOf } from '../../movement/speeds.ts';
import { distanceTo, knownPaceOf, radiusOf } from '../../perception/distances.ts';
import { isStandingBy, travel } from '../../routing/travel.ts';
import { Action, Gait, Posture, type Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { intend, stand, stealthy, topGait } from './intend.ts';

/** Closes to just behind `other`, last known to be at (x, z), and from there matches its pace. Returns false if there is no way to it. */
export function keepUpWith(world: World, me: Creature, other: Creature, x: number, z: number): boolean {
  const pace = knownPaceOf(world, me, other);
  const { gait, species, matchedPace, grazeUntil, posture } = world.creatures;
  const behind = Math.max(world.settings.returnRange, radiusOf(world, me) + radiusOf(world, other) + 2 * FOOT);
  const lag = distanceTo(world, me, x, z) - behind;
  const run = strideOf(world, species[me], Gait.Run);
  // A sneaker does not break into a run to keep up, and anyone else sprints only when running would not do.
  const best = stealthy(world, me, pace >= run && lag > behind ? topGait(world, me) : Gait.Run);
  if (!travel(world, me, x, z, best)) return false;
  // A follower does not graze, so its spell is free to time the other's pauses.
  if (pace > 0) grazeUntil[me] = world.tick + world.settings.lingerTime;
  const wanted = Math.max(0, pace + (lag >> 2) + (lag > 0 ? FOOT >> 3 : 0));
  if (gait[me] !== Gait.Stand && wanted < strideOf(world, species[me], best)) {
    gait[me] = wanted === 0 && posture[me] !== Posture.Airborne ? Gait.Stand : Gait.Matched;
    matchedPace[me] = wanted;
  }
  return true;
}

export function returnToOwner(world: World, me: Creature, rule: Rule): Action {
  const { owner, route } = world.creatures;
  const { ownerX, ownerZ } = world.routes;
  if (!keepUpWith(world, me, owner[me], ownerX[route[me]], ownerZ[route[me]]) || isStandingBy(world, me, rule))
    return stand(world, me, rule);
  return intend(world, me, rule, Action.Return, NOBODY);
}

export function returnHome(world: World, me: Creature, rule: Rule): Action {
  return goHome(world, me, rule, Gait.Run);
}

export function goHome(world: World, me: Creature, rule: Rule, gait: Gait): Action {
  if (!travel(world, me, world.creatures.homeX[me], world.creatures.homeZ[me], gait)) return stand(world, me, rule);
  return intend(world, me, rule, Action.Return, NOBODY);
}
