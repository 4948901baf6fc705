import { headingOf } from '../../math/angles.ts';
import { lengthOf } from '../../math/units.ts';
import type { Creature } from '../../world/creatures.ts';
import { NOBODY } from '../../world/table.ts';
import { Action, Flag, Gait, type Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';

/** The most that `span` holds: as good as no limit. */
export const NO_END = 0xffff;

/** Every action ends here, and this is all that the next tick's move learns of it. */
export function intend(world: World, me: Creature, rule: Rule, action: Action, quarry: Creature): Action {
  const { creatures } = world;
  creatures.rule[me] = rule;
  creatures.action[me] = action;
  creatures.quarry[me] = quarry;
  return action;
}

export function moveAlong(world: World, me: Creature, heading: number, gait: Gait, distance: number): void {
  const { creatures } = world;
  creatures.aim[me] = heading;
  creatures.gait[me] = gait;
  creatures.span[me] = Math.min(distance, NO_END);
}

export function moveToward(world: World, me: Creature, x: number, z: number, gait: Gait): void {
  const dx = x - world.creatures.x[me];
  const dz = z - world.creatures.z[me];
  moveAlong(world, me, headingOf(dx, dz), gait, lengthOf(dx, dz));
}

export function face(world: World, me: Creature, heading: number): void {
  moveAlong(world, me, heading, Gait.Stand, 0);
}

export function keepStill(world: World, me: Creature): void {
  face(world, me, world.creatures.heading[me]);
}

/** Chases and flight sprint while fresh, then run. */
export function topGait(world: World, me: Creature): Gait {
  return (world.creatures.flags[me] & Flag.Winded) === 0 ? Gait.Sprint : Gait.Run;
}

export function stand(world: World, me: Creature, rule: Rule): Action {
  keepStill(world, me);
  return intend(world, me, rule, Action.Stand, NOBODY);
}

export function rest(world: World, me: Creature, rule: Rule): Action {
  keepStill(world, me);
  return intend(world, me, rule, Action.Rest, NOBODY);
}
