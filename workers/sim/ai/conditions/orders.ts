import type { Creature } from '../../world/creatures.ts';
import { isUnseen } from '../../world/sides.ts';
import { NOBODY, NONE } from '../../world/table.ts';
import { Flag, Role, Rule, Task } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { isSo, line } from '../why.ts';
import { hasFlag } from './thresholds.ts';

export function taskOf(world: World, me: Creature): Task {
  const entry = world.creatures.orders[me];
  return entry === NONE ? Task.None : world.orders.task[entry];
}

export function hasTask(world: World, me: Creature): boolean {
  return taskOf(world, me) !== Task.None;
}

export function hasOrder(world: World, me: Creature): boolean {
  return line(Rule.Order, isSo('has an order', hasTask(world, me)));
}

/** The reflexes about missiles and threats yield to these, or any passing animal would reverse the order. */
export function outranksDanger(world: World, me: Creature): boolean {
  const isUnderWay = taskOf(world, me) === Task.Goto && world.orders.arrived[world.creatures.orders[me]] === 0;
  return isSo('yields to its order', isUnderWay);
}

export function outranksCloseThreat(world: World, me: Creature): boolean {
  const { role, target } = world.creatures;
  // One that is leaving still has its treed target close by, which must not call it back.
  if (hasFlag(world, me, Flag.Leaving) && world.creatures.threat[me] === target[me]) return isSo('is leaving', true);
  if (role[me] === Role.Thief)
    return isSo('yields to its errand', target[me] !== NOBODY && !hasFlag(world, me, Flag.Paid));
  return (
    outranksDanger(world, me) || isSo('keeps to its order while unseen', isUnseen(world, me) && hasTask(world, me))
  );
}
