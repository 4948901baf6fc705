import { WHOLE } from '../../engine/math/units.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { distanceToOwner } from '../bands/owners.ts';
import { attack } from '../decisions/actions/attack.ts';
import { returnToOwner } from '../decisions/actions/keep-up.ts';
import { ACTIVITY, CAMP, HEEL, IDLE, MAKE_WAY, ORDER, TALKED_TO } from '../decisions/common-lines.ts';
import { hasTask } from '../decisions/conditions/orders.ts';
import { wasActingOn, widened } from '../decisions/conditions/thresholds.ts';
import { defineBrain } from '../decisions/define-brain.ts';
import { exists, within } from '../decisions/why.ts';
import { distanceBetween, isInContact } from '../perception/distances.ts';
import { hasGivenUpOn } from '../perception/ignoring.ts';
import { isUnseen } from '../perception/sides.ts';
import type { Action, Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

export const ally = defineBrain({
  name: 'ally',
  roles: ['companion', 'warrior', 'pet'],
  lines: [
    CAMP,
    MAKE_WAY,
    { rule: 'leash', says: 'Beyond the leash', when: isBeyondLeash, do: returnToOwner },
    ORDER,
    { rule: 'defend', says: 'Its owner is in danger', when: isOwnerMenaced, do: defendOwner },
    ACTIVITY,
    TALKED_TO,
    HEEL,
    IDLE,
  ],
});

function leashOf(world: World, me: Creature): number {
  return hasTask(world, me) ? world.settings.orderedLeash : world.settings.leash;
}

function isFromOwner(world: World, me: Creature, limit: number): boolean {
  const owner = world.creatures.owner[me];
  return exists('owner', owner) && !within('distance to the owner', distanceToOwner(world, me), limit);
}

/** Once it has turned back it comes well inside the leash before it heeds anything else. */
function isBeyondLeash(world: World, me: Creature, rule: Rule): boolean {
  const { leash, hysteresis } = world.settings;
  const isComingBack = wasActingOn(world, me, rule) && !hasTask(world, me);
  return isFromOwner(world, me, isComingBack ? ((leash * WHOLE) / hysteresis) | 0 : leashOf(world, me));
}

function isAtOwner(world: World, me: Creature, rule: Rule, label: string, other: Creature): boolean {
  const range = widened(world, me, rule, world.settings.defendRange);
  return (
    exists(label, other) &&
    isInContact(world, me, other) &&
    !hasGivenUpOn(world, me, other) &&
    within('its distance to the owner', distanceBetween(world, world.creatures.owner[me], other), range)
  );
}

/** A threat or a hostile person who is close to its owner. A sneaker keeps its head down instead. */
function menaceToOwner(world: World, me: Creature, rule: Rule): Creature {
  const { owner, threat, enemy } = world.creatures;
  if (owner[me] === NOBODY || !isInContact(world, me, owner[me])) return NOBODY;
  if (isUnseen(world, me) && isUnseen(world, owner[me])) return NOBODY;
  if (isAtOwner(world, me, rule, 'threat', threat[me])) return threat[me];
  if (isAtOwner(world, me, rule, "the owner's threat", threat[owner[me]])) return threat[owner[me]];
  return isAtOwner(world, me, rule, 'hostile person', enemy[me]) ? enemy[me] : NOBODY;
}

function isOwnerMenaced(world: World, me: Creature, rule: Rule): boolean {
  return menaceToOwner(world, me, rule) !== NOBODY;
}

function defendOwner(world: World, me: Creature, rule: Rule): Action {
  return attack(world, me, rule, menaceToOwner(world, me, rule));
}
