import { TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { checkAlarm } from '../herds/alarm.ts';
import { steerHerd } from '../herds/course.ts';
import { isOnItsBeat } from '../life/calendar.ts';
import { defineRowPhase } from '../state/phase.ts';
import { Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { checkRemembered, flagRemembered } from './memory.ts';
import { checkPassers } from './passers.ts';
import { checkPursuit, checkWayToHerd } from './pursuit.ts';
import { search } from './search.ts';
import { isAlive, isUnseen, traitsOf } from './sides.ts';
import { isOnlyWatching } from './watching.ts';

/** Checks what each creature has in mind, every tick, and searches for more on a stagger. */
export const look = defineRowPhase({
  name: 'look',
  reads: [
    'x',
    'z',
    'lift',
    'posture',
    'pace',
    'life',
    'role',
    'hitPoints',
    'sneak',
    'action',
    'quarry',
    'homeX',
    'homeZ',
    'heading',
    'aim',
    'gait',
    'owner',
    'ownerRole',
  ],
  writes: [
    'target',
    'threat',
    'threatSeenAt',
    'meal',
    'enemy',
    'shooter',
    'hurtBy',
    'lookAt',
    'flags',
    'pursuedAt',
    'futileFor',
    'ignored',
    'ignoreUntil',
    'ignoreRange',
    'makeWayUntil',
    'makeWayHeading',
    'passerHeading',
    'herds',
    'orders',
    'routes',
  ],
  range: ({ contact, settings }) => Math.max(contact, settings.strengthRange),
  due: 'thinkIn',
  only: isAlive,
  each(world, me) {
    const { herd, band, owner } = world.creatures;
    perceive(world, me);
    if (herd[me] === NONE) {
      if (band[me] !== NONE || owner[me] !== NOBODY) checkPassers(world, me);
      return;
    }
    if (traitsOf(world, me).meetsThreat === 'flee') checkAlarm(world, me, herd[me]);
    if (!isOnItsBeat(world, me)) return;
    if (world.herds.leader[herd[me]] === me) steerHerd(world, me, herd[me]);
    else checkWayToHerd(world, me, herd[me]);
  },
});

function perceive(world: World, me: Creature): void {
  const { flags, lookAt, target, orders } = world.creatures;
  const didHold = (flags[me] & Flag.Holds) !== 0;
  if (didHold) {
    checkRemembered(world, me);
    checkPursuit(world, me);
  }
  let hasFound = false;
  if (lookAt[me] <= world.tick || (didHold && isSearchingOften(world, me))) {
    hasFound = search(world, me);
    lookAt[me] = world.tick + ticksToTurn(world, me, world.settings.searchPeriod);
  }
  if (!didHold && !hasFound) return;
  flagRemembered(world, me);
  // Turning to flee would lose it the sneaker, so the sneaker's check cannot wait for its own beat.
  if (target[me] !== NOBODY && isUnseen(world, target[me])) world.orders.pickedOutAt[orders[target[me]]] = world.tick;
}

/** To its next turn after this tick, on a stagger that starts on its beat. */
function ticksToTurn(world: World, me: Creature, period: number): number {
  return period - ((world.tick + TICKS_PER_SECOND * period - world.creatures.beat[me]) % period);
}

/** One that holds a target looks often for a closer one, unless it is only keeping an eye on it. */
function isSearchingOften(world: World, me: Creature): boolean {
  const { target, enemy } = world.creatures;
  const period = world.settings.heldSearchPeriod;
  return (target[me] & enemy[me]) !== NOBODY && ticksToTurn(world, me, period) === period && !isOnlyWatching(world, me);
}
