import { NOBODY } from '../../../engine/tables/table.ts';
import { Action, Gait, type Rule } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import type { World } from '../../state/world.ts';
import { intend, moveAlong, NO_END, stealthy } from './intend.ts';

export function recover(world: World, me: Creature, rule: Rule): Action {
  const { recoverHeading, gait } = world.creatures;
  moveAlong(world, me, recoverHeading[me], stealthy(world, me, gait[me] === Gait.Walk ? Gait.Walk : Gait.Run), NO_END);
  return intend(world, me, rule, Action.Recover, NOBODY);
}
