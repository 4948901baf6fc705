import { headingOf, TURN, turnBetween } from '../../../engine/math/angles.ts';
import { clamp, lengthOf } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { isUnseen } from '../../perception/sides.ts';
import { Action, Flag, Gait, Posture, type Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { declareSteady } from '../steady.ts';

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

/** Land creatures walk where fliers travel at a run. */
export function easyGait(world: World, me: Creature): Gait {
  return (world.creatures.flags[me] & Flag.Flies) === 0 ? Gait.Walk : Gait.Run;
}

/** A sneaker keeps to a slow walk until it is exposed. */
export function stealthy(world: World, me: Creature, gait: Gait): Gait {
  return isUnseen(world, me) ? Gait.Sneak : gait;
}

/** A flier lands first. */
export function halt(world: World, me: Creature, rule: Rule, action: Action): Action {
  keepStill(world, me);
  const isAloft = (world.creatures.flags[me] & Flag.Flies) !== 0 && world.creatures.posture[me] === Posture.Airborne;
  return intend(world, me, rule, isAloft ? Action.Land : action, NOBODY);
}

export function stand(world: World, me: Creature, rule: Rule): Action {
  return halt(world, me, rule, Action.Stand);
}

/** A flier in the air cannot stop, and flies straight on. */
export function freeze(world: World, me: Creature, rule: Rule): Action {
  if (world.creatures.posture[me] !== Posture.Airborne) return stand(world, me, rule);
  moveAlong(world, me, world.creatures.heading[me], Gait.Run, NO_END);
  return intend(world, me, rule, Action.Fly, NOBODY);
}

export function rest(world: World, me: Creature, rule: Rule): Action {
  return halt(world, me, rule, Action.Rest);
}

/** Between two things that it keeps away from, each in turn is the closer. Changing line slowly takes it out between them. */
export function easedAim(world: World, me: Creature, wanted: number, ticks = 1): number {
  const aim = world.creatures.aim[me];
  const most = ticks * world.settings.waryTurn;
  return (aim + clamp(turnBetween(aim, wanted), -most, most)) & (TURN - 1);
}

declareSteady(stand, rest);
