/** Part of `propose` and `resolve`. Reads others' places; writes its own recovery, and its count of blocks. */

import { HALF_TURN, TURN } from '../../engine/math/angles.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { Action, Flag } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { startSqueezing } from './bodies.ts';
import { freeHeading, Heeds, NO_WAY, survey } from './steering.ts';

/** Recovering from a bump in flight is still flight. */
function isFleeing(world: World, me: Creature): boolean {
  const { action, blockedAt } = world.creatures;
  const wasBlocked = world.tick - blockedAt[me] <= world.settings.corneredWindow;
  return action[me] === Action.Flee || (action[me] === Action.Recover && wasBlocked);
}

function isFleeingThreat(world: World, me: Creature): boolean {
  return world.creatures.threat[me] !== NOBODY && isFleeing(world, me);
}

/** A creature in flight will not turn back toward its threat to get round something, so it can be cornered. */
export function swerveLimitOf(world: World, me: Creature): number {
  return isFleeingThreat(world, me) ? world.settings.maxFleeingSwerve : world.settings.maxSwerve;
}

/** Running from side to side across a dead end never bumps, but each turn about is a block all the same. */
export function noteTurnAbout(world: World, me: Creature): void {
  if (world.creatures.action[me] === Action.Flee) countBlock(world, me);
}

function countBlock(world: World, me: Creature): void {
  const { blockedAt, blockedBefore, blockedFirst } = world.creatures;
  if (world.tick - blockedAt[me] < world.settings.blockGap) return;
  blockedFirst[me] = blockedBefore[me];
  blockedBefore[me] = blockedAt[me];
  blockedAt[me] = world.tick;
}

export function bump(world: World, me: Creature): void {
  const { aim, flags, recoverHeading, recoverLeft } = world.creatures;
  const { avoidRange, recoverTime, easeStep } = world.settings;
  if (isFleeing(world, me)) countBlock(world, me);

  // A second bump does not restart the count, so that one that is hemmed in still gets to do something else.
  if ((flags[me] & Flag.Recovering) === 0) recoverLeft[me] = recoverTime;
  flags[me] |= Flag.Recovering;
  // A flier climbs straight on.
  recoverHeading[me] = world.creatures.nextHeading[me];
  if ((flags[me] & Flag.Flies) !== 0) return;

  survey(world, me, Math.max(avoidRange, easeStep), Heeds.All);
  // What it hit may have been about to step into its way, and so not be there yet: straight on is not free.
  const aside = (aim[me] + TURN / 8) & (TURN - 1);
  const limit = isFleeingThreat(world, me) ? world.settings.maxFleeingSwerve - TURN / 8 : HALF_TURN;
  const free = freeHeading(world, me, aside, limit, avoidRange, easeStep);
  recoverHeading[me] = free === NO_WAY ? aim[me] : free;
  if (free === NO_WAY) startSqueezing(world, me);
}
