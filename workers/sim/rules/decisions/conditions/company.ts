import { FOOT } from '../../../engine/math/units.ts';
import { distanceToOwner } from '../../bands/owners.ts';
import { knownPaceOf, radiusOf } from '../../perception/distances.ts';
import { Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { exists, isSo, within } from '../why.ts';
import { wasActingOn } from './thresholds.ts';

export function isTalkedTo(world: World, me: Creature): boolean {
  return isSo('being talked to', world.tick < world.creatures.talkUntil[me]);
}

/** Once on its way it keeps up until the other has come to rest, or it would stop and start every few steps. */
export function lagsBehind(
  world: World,
  me: Creature,
  other: Creature,
  distance: number,
  isOnItsWay: boolean,
): boolean {
  const { heelRange, returnRange } = world.settings;
  const room = radiusOf(world, me) + radiusOf(world, other) + FOOT;
  const { grazeUntil } = world.creatures;
  if (
    isOnItsWay &&
    isSo('it is moving, or has only paused', knownPaceOf(world, me, other) > 0 || world.tick < grazeUntil[me])
  )
    return true;
  return !within(
    'distance behind',
    distance,
    Math.max(isOnItsWay ? returnRange : heelRange, room + (isOnItsWay ? FOOT : returnRange)),
  );
}

export function isLeftBehind(world: World, me: Creature, rule: Rule): boolean {
  const owner = world.creatures.owner[me];
  const isOnItsWay = wasActingOn(world, me, rule) || wasActingOn(world, me, Rule.Leash);
  return exists('owner', owner) && lagsBehind(world, me, owner, distanceToOwner(world, me), isOnItsWay);
}
