import { NOBODY, NONE } from '../../../engine/tables/table.ts';
import { hasFlag, isUnseen } from '../../perception/sides.ts';
import type { Rulebook } from '../../state/rulebook.ts';
import { Flag, Role } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import { NO_TASK, Style } from '../../state/tables/order-codes.ts';
import { DEFERRED_SLOTS } from '../../state/tables/side-tables.ts';
import type { World } from '../../state/world.ts';
import { isSo } from '../why.ts';

function taskCodeOf(world: World, me: Creature): number {
  const entry = world.creatures.orders[me];
  return entry === NONE ? NO_TASK : world.orders.task[entry];
}

/** The traits of the order that it is carrying out. */
export function taskOf(world: World, me: Creature): Rulebook['orders'][number] {
  return world.rulebook.orders[taskCodeOf(world, me)];
}

export function hasTask(world: World, me: Creature): boolean {
  return taskCodeOf(world, me) !== NO_TASK;
}

export function hasOrder(world: World, me: Creature): boolean {
  return isSo('has an order', hasTask(world, me) && !taskOf(world, me).isActivity);
}

export function hasActivity(world: World, me: Creature): boolean {
  return isSo('has an activity', taskOf(world, me).isActivity);
}

export function isCamping(world: World, me: Creature): boolean {
  const band = world.creatures.band[me];
  return isSo('its band has made camp', band !== NONE && world.bands.camping[band] === 1);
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
  const isUnderWay = taskOf(world, me).outranksDanger && world.orders.arrived[world.creatures.orders[me]] === 0;
  return isSo('yields to its order', isUnderWay);
}

export function outranksCloseThreat(world: World, me: Creature): boolean {
  const { role, target, threat } = world.creatures;
  // One that is leaving still has its treed target close by, which must not call it back.
  if (hasFlag(world, me, Flag.Leaving) && threat[me] === target[me]) return isSo('is leaving', true);
  if (role[me] === Role.Thief)
    return isSo('yields to its errand', target[me] !== NOBODY && !hasFlag(world, me, Flag.Paid));

  return (
    outranksDanger(world, me) ||
    isSo('its order is to deal with danger', taskOf(world, me).bravesDanger) ||
    isSo('keeps to its order while unseen', isUnseen(world, me) && holdsAnOrder(world, me))
  );
}

export function styleOf(world: World, me: Creature): Style {
  const entry = world.creatures.orders[me];
  if (entry === NONE) return Style.Best;
  const forced = taskOf(world, me).weapon;
  return forced === Style.Best ? world.orders.style[entry] : forced;
}
