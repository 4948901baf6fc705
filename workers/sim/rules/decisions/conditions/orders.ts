import { NOBODY, NONE } from '../../../engine/tables/table.ts';
import { isUnseen } from '../../perception/sides.ts';
import { Flag, Role, Rule } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import { isActivity, isAttack, Task } from '../../state/order-codes.ts';
import { DEFERRED_SLOTS } from '../../state/side-tables.ts';
import type { World } from '../../state/world.ts';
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
  return line(Rule.Order, isSo('has an order', hasTask(world, me) && !isActivity(taskOf(world, me))));
}

export function hasActivity(world: World, me: Creature): boolean {
  return line(Rule.Activity, isSo('has an activity', isActivity(taskOf(world, me))));
}

/** Danger is what these are for, or is part of the work. */
export function bravesDanger(world: World, me: Creature): boolean {
  const task = taskOf(world, me);
  return task === Task.Subdue || task === Task.Capture || task === Task.Climb;
}

export function isCamping(world: World, me: Creature): boolean {
  return line(Rule.Camp, isSo('its band has made camp', world.bands.camping[world.creatures.band[me]] === 1));
}

export function holdsAnOrder(world: World, me: Creature): boolean {
  const entry = world.creatures.orders[me];
  if (entry === NONE) return false;
  for (let kind = 0; kind < DEFERRED_SLOTS; kind++)
    if (world.deferred.serial[entry * DEFERRED_SLOTS + kind] !== 0) return true;
  return hasTask(world, me);
}

/** The reflexes about missiles and threats yield to these, or any passing animal would reverse the order. */
export function outranksDanger(world: World, me: Creature): boolean {
  const task = taskOf(world, me);
  const isUnderWay = task === Task.Goto && world.orders.arrived[world.creatures.orders[me]] === 0;
  return isSo('yields to its order', isUnderWay || task === Task.RunAway || task === Task.Climb);
}

export function outranksCloseThreat(world: World, me: Creature): boolean {
  const { role, target, threat } = world.creatures;
  // One that is leaving still has its treed target close by, which must not call it back.
  if (hasFlag(world, me, Flag.Leaving) && threat[me] === target[me]) return isSo('is leaving', true);
  if (role[me] === Role.Thief)
    return isSo('yields to its errand', target[me] !== NOBODY && !hasFlag(world, me, Flag.Paid));
  const task = taskOf(world, me);
  const isForDanger = isAttack(task) || task === Task.KeepDistance || bravesDanger(world, me);
  return (
    outranksDanger(world, me) ||
    isSo('its order is to deal with danger', isForDanger) ||
    isSo('keeps to its order while unseen', isUnseen(world, me) && holdsAnOrder(world, me))
  );
}
