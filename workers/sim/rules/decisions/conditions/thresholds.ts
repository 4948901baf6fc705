import { scaled } from '../../../engine/math/units.ts';
import { hasFlag } from '../../perception/sides.ts';
import { Flag, type Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { isSo } from '../why.ts';

/** Whether that rule won last time. */
export function wasActingOn(world: World, me: Creature, rule: Rule): boolean {
  return world.creatures.rule[me] === rule;
}

/** A threshold is wider for one that is already acting on it, so that nothing flips at a boundary. */
export function widened(world: World, me: Creature, rule: Rule, limit: number): number {
  return wasActingOn(world, me, rule) ? scaled(limit, world.settings.hysteresis) : limit;
}

/** Whether a flight by that rule has yet to last its shortest time. */
export function mustFleeOn(world: World, me: Creature, rule: Rule): boolean {
  return world.tick < world.creatures.fleeUntil[me] && world.creatures.fleeRule[me] === rule;
}

export function isFleeingBy(world: World, me: Creature, rule: Rule): boolean {
  return mustFleeOn(world, me, rule) && isSo('in the first seconds of a flight', true);
}

/** A flier's pass carries it well beyond its target, so once it has begun it keeps on from farther off. */
export function withRoomForPass(world: World, me: Creature, rule: Rule, range: number): number {
  return hasFlag(world, me, Flag.Flies) && wasActingOn(world, me, rule) ? range + 2 * world.settings.passRange : range;
}
