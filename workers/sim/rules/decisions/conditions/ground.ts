import { lengthOf } from '../../../engine/math/units.ts';
import { distanceBetween, distanceTo } from '../../perception/distances.ts';
import { flies, hasFlag } from '../../perception/sides.ts';
import { Flag, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { declareSteady, noteLimit } from '../steady.ts';
import { exists, isSo, within } from '../why.ts';
import { isAtHalfHealth } from './danger.ts';
import { isFleeingBy, wasActingOn, widened, withRoomForPass } from './thresholds.ts';

function isTargetWithin(world: World, me: Creature, rule: Rule, range: number): boolean {
  const target = world.creatures.target[me];
  const limit = widened(world, me, rule, range);
  return (
    exists('target', target) &&
    within('distance to the target', noteLimit(distanceBetween(world, me, target), limit), limit)
  );
}

export function hasTarget(world: World, me: Creature): boolean {
  return exists('target', world.creatures.target[me]);
}

export function isEncroachedOn(world: World, me: Creature, rule: Rule): boolean {
  return isTargetWithin(world, me, rule, withRoomForPass(world, me, rule, world.settings.standGroundRange));
}

export function isTooClose(world: World, me: Creature, rule: Rule): boolean {
  const safeDistance = world.species.safeDistance[world.creatures.species[me]];
  return isTargetWithin(world, me, rule, safeDistance) || isFleeingBy(world, me, rule);
}

export function isAlarmed(world: World, me: Creature, rule: Rule): boolean {
  return isSo('its herd has raised the alarm', hasFlag(world, me, Flag.Alarmed)) || isFleeingBy(world, me, rule);
}

export function distanceFromHome(world: World, me: Creature, other: Creature): number {
  return distanceTo(world, other, world.creatures.homeX[me], world.creatures.homeZ[me]);
}

function isTargetOnItsGround(world: World, me: Creature, range: number): boolean {
  const { target, lift } = world.creatures;
  if (!exists('target', target[me])) return false;
  const above = flies(world, me) ? 0 : Math.max(0, lift[target[me]] - lift[me]);
  return within(
    "the target's distance from its ground",
    lengthOf(distanceFromHome(world, me, target[me]), above),
    widened(world, me, Rule.Target, range),
  );
}

/** One that is half dead picks no fight, which it would only flee from again.*/
export function hasIntruder(world: World, me: Creature, range: number): boolean {
  return isTargetOnItsGround(world, me, range) && !isAtHalfHealth(world, me);
}

/** Having left its ground it goes right back, unless it finds an intruder once well inside. */
export function isAway(world: World, me: Creature, rule: Rule, range: number): boolean {
  const { returnRange } = world.settings;
  let limit = withRoomForPass(world, me, Rule.Target, range);
  if (wasActingOn(world, me, rule)) limit = isTargetOnItsGround(world, me, range) ? range - returnRange : returnRange;
  return !within('distance from its ground', distanceFromHome(world, me, me), limit);
}

export function hasHomeNear(world: World, me: Creature): boolean {
  return (
    isSo('has a home', hasFlag(world, me, Flag.HasHome)) &&
    within(
      'distance from home',
      distanceFromHome(world, me, me),
      widened(world, me, Rule.Home, world.settings.homeRange),
    )
  );
}

declareSteady(hasTarget, isEncroachedOn, isTooClose, isAlarmed);
