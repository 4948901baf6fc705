import { FOOT, WHOLE } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { distanceBetween, radiusOf, spanBetween } from '../../perception/distances.ts';
import { isUnseen } from '../../perception/sides.ts';
import { Rule } from '../../state/codes.ts';
import type { Creature } from '../../state/creatures.ts';
import type { World } from '../../state/world.ts';
import { exists, isSo, line, within } from '../why.ts';
import { hasThreat } from './danger.ts';
import { bravesDanger, hasTask, holdsAnOrder } from './orders.ts';
import { wasActingOn, widened } from './thresholds.ts';

export function isThreatened(world: World, me: Creature): boolean {
  return line(Rule.Threat, hasThreat(world, me));
}

/** A threat, else a hostile person who is near. */
export function dangerTo(world: World, me: Creature): Creature {
  const { threat, enemy } = world.creatures;
  if (hasThreat(world, me)) return threat[me];
  const range = widened(world, me, Rule.Threat, world.settings.alertRange);
  return exists('hostile person', enemy[me]) &&
    within('distance to that person', distanceBetween(world, me, enemy[me]), range)
    ? enemy[me]
    : NOBODY;
}

export function isInDanger(world: World, me: Creature): boolean {
  // One that lies in wait for the signal does not give the ambush away.
  const liesInWait = isUnseen(world, me) && holdsAnOrder(world, me) && !hasTask(world, me);
  return line(
    Rule.Threat,
    dangerTo(world, me) !== NOBODY && !isSo('its work goes on regardless', bravesDanger(world, me) || liesInWait),
  );
}

export function isTalkedTo(world: World, me: Creature): boolean {
  return line(Rule.TalkedTo, isSo('being talked to', world.tick < world.creatures.talkUntil[me]));
}

function leashOf(world: World, me: Creature): number {
  return hasTask(world, me) ? world.settings.orderedLeash : world.settings.leash;
}

function isFromOwner(world: World, me: Creature, limit: number): boolean {
  const owner = world.creatures.owner[me];
  return exists('owner', owner) && !within('distance to the owner', spanBetween(world, me, owner), limit);
}

/** Once it has turned back it comes well inside the leash before it heeds anything else. */
export function isBeyondLeash(world: World, me: Creature): boolean {
  const { leash, hysteresis } = world.settings;
  const isComingBack = wasActingOn(world, me, Rule.Leash) && !hasTask(world, me);
  return line(
    Rule.Leash,
    isFromOwner(world, me, isComingBack ? ((leash * WHOLE) / hysteresis) | 0 : leashOf(world, me)),
  );
}

function isAtOwner(world: World, me: Creature, label: string, other: Creature): boolean {
  const range = widened(world, me, Rule.Defend, world.settings.defendRange);
  return (
    exists(label, other) &&
    within('its distance to the owner', distanceBetween(world, world.creatures.owner[me], other), range)
  );
}

/** A threat or a hostile person who is close to its owner. A sneaker keeps its head down instead. */
export function menaceToOwner(world: World, me: Creature): Creature {
  const { owner, threat, enemy } = world.creatures;
  if (owner[me] === NOBODY || (isUnseen(world, me) && isUnseen(world, owner[me]))) return NOBODY;
  if (isAtOwner(world, me, 'threat', threat[me])) return threat[me];
  if (isAtOwner(world, me, "the owner's threat", threat[owner[me]])) return threat[owner[me]];
  return isAtOwner(world, me, 'hostile person', enemy[me]) ? enemy[me] : NOBODY;
}

export function isOwnerMenaced(world: World, me: Creature): boolean {
  return line(Rule.Defend, menaceToOwner(world, me) !== NOBODY);
}

/** Once on its way it keeps up until the other has come to rest, or it would stop and start every few steps. */
export function lagsBehind(world: World, me: Creature, other: Creature, isOnItsWay: boolean): boolean {
  const { heelRange, returnRange } = world.settings;
  const room = radiusOf(world, me) + radiusOf(world, other) + FOOT;
  const { pace, grazeUntil } = world.creatures;
  if (isOnItsWay && isSo('it is moving, or has only paused', pace[other] > 0 || world.tick < grazeUntil[me]))
    return true;
  return !within(
    'distance behind',
    spanBetween(world, me, other),
    Math.max(isOnItsWay ? returnRange : heelRange, room + (isOnItsWay ? FOOT : returnRange)),
  );
}

export function isLeftBehind(world: World, me: Creature): boolean {
  const owner = world.creatures.owner[me];
  const isOnItsWay = wasActingOn(world, me, Rule.Heel) || wasActingOn(world, me, Rule.Leash);
  return line(Rule.Heel, exists('owner', owner) && lagsBehind(world, me, owner, isOnItsWay));
}
