import { NEVER, NOBODY } from '../../engine/tables/table.ts';
import { taskOf } from '../decisions/conditions/orders.ts';
import { isAvatar } from '../game/avatars.ts';
import { isOnItsBeat } from '../life/calendar.ts';
import { SLACK } from '../movement/steering.ts';
import { distanceBetween, gapBetween, reachGapBetween } from '../perception/distances.ts';
import { isLeftAlone, isUnseen } from '../perception/sides.ts';
import { isInFrontOf } from '../perception/sight.ts';
import { wakeToThink } from '../state/due.ts';
import { defineListPhase } from '../state/phase.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Action, Flag, Gait, isFighting, Posture, Sneak } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { damageOf, isMissile, rangeOf } from './weapons.ts';
import { addHit } from './wounds.ts';

/** Part of `propose`. Reads others' places; writes its own strike, and the lists of strikers and eaters. */

/** A chaser trails by one of its quarry's steps, so a step longer than the reach would put it out of reach for good. */
function isInReach(world: World, me: Creature, foe: Creature): boolean {
  const { reach } = world.settings;
  const pace = world.creatures.pace[foe];
  // An avatar has already moved in this tick, and may have taken two ticks' steps at once.
  return (
    reachGapBetween(world, me, foe) <= (isAvatar(world, foe) ? reach + 2 * pace : Math.max(reach, pace + 2 * SLACK))
  );
}

/** A thrower throws only once it has stopped, which it does only with a clear shot. A flier strikes only in a dive. */
function canStart(world: World, me: Creature, foe: Creature): boolean {
  const { weapon, gait, flags } = world.creatures;
  const isFacing = isInFrontOf(world, me, foe, world.settings.facing);
  if (isMissile(weapon[me]))
    return isFacing && gait[me] === Gait.Stand && distanceBetween(world, me, foe) <= rangeOf(world, weapon[me]);
  if ((flags[me] & Flag.Flies) === 0) return isFacing && isInReach(world, me, foe);
  return (flags[me] & Flag.Diving) !== 0 && (isFacing || gapBetween(world, me, foe) <= 0) && isInReach(world, me, foe);
}

function startBite(world: World, me: Creature, carcass: Creature): void {
  if (!isOnItsBeat(world, me)) return;
  if (world.creatures.posture[me] === Posture.OnFoot && distanceBetween(world, me, carcass) <= world.settings.eatRange)
    world.lists.eaters[Atomics.add(world.totals.eaters, 0, 1)] = me;
}

/** Starts, lands or abandons a strike at its quarry. */
export function strike(world: World, me: Creature): void {
  const { quarry, action, striking, strikeAt } = world.creatures;
  const { settings, tick } = world;
  const foe = isFighting(action[me]) ? quarry[me] : NOBODY;
  if (striking[me] !== NOBODY && striking[me] !== foe) {
    striking[me] = NOBODY;
    strikeAt[me] = NEVER;
  }
  if (action[me] === Action.Eat) startBite(world, me, quarry[me]);
  if (action[me] === Action.Demand && world.creatures.roleUntil[me] === 0)
    addRequest(world, RequestKind.Demand, me, quarry[me]);
  if (foe === NOBODY) return;
  wakeToThink(world, foe);

  if (striking[me] === NOBODY) {
    if (tick - strikeAt[me] < settings.strikeRecovery || !canStart(world, me, foe)) return;
    striking[me] = foe;
    strikeAt[me] = tick + settings.windUp;
  } else if (tick >= strikeAt[me]) {
    striking[me] = NOBODY;
    if (isMissile(world.creatures.weapon[me]) || isInReach(world, me, foe))
      world.lists.strikers[Atomics.add(world.totals.strikers, 0, 1)] = me;
  }
}

/** Turns each strike that has come into a wound, or into a request for a missile. */
export const landStrikes = defineListPhase({
  name: 'landStrikes',
  isCompiled: false,
  reads: ['x', 'z', 'lift', 'heading', 'posture', 'role', 'hurtAt', 'target'],
  writes: ['sneak'],
  range: ({ settings, step, body }) => settings.reach + body + 3 * (step + SLACK),
  perJob: 64,
  length: (world) => world.totals.strikers[0],
  at: (world, place) => world.lists.strikers[place],
  each(world, me) {
    const { quarry, weapon, action, sneak } = world.creatures;
    const fromHiding = isUnseen(world, me);
    if (isMissile(weapon[me])) addRequest(world, RequestKind.Throw, me, quarry[me], weapon[me], Number(fromHiding));
    else if (!isLeftAlone(world, quarry[me])) {
      const damage = damageOf(world, me, weapon[me]);
      addHit(world, quarry[me], {
        by: me,
        weapon: weapon[me],
        damage,
        fromHiding,
        subdues: action[me] === Action.Subdue,
      });
    }
    // A stealthy attack becomes an open one with its first blow or throw.
    if (taskOf(world, me).strikesFromHiding) sneak[me] = Sneak.Off;
  },
});
