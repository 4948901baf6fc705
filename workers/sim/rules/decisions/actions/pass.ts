import { angleBetween, QUARTER_TURN } from '../../../engine/math/angles.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { distanceBetween, gapBetween, headingToward } from '../../perception/distances.ts';
import { Flag } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { moveAlong, NO_END, stealthy, topGait } from './intend.ts';

/** A flier attacks in passes: dive, strike, climb away, and turn only once it has room. */
export function makePass(world: World, me: Creature, foe: Creature): void {
  const { heading, striking, strikeAt, flags, pace } = world.creatures;
  const { strikeRecovery, passRange } = world.settings;
  const toward = headingToward(world, me, foe);
  const gap = gapBetween(world, me, foe);
  const hasJustStruck = striking[me] === NOBODY && world.tick - strikeAt[me] < strikeRecovery;
  // Once it has begun to come round it goes through with it, or a foe that follows it would never be faced.
  const isComingRound = (flags[me] & Flag.Diving) !== 0 && world.creatures.quarry[me] === foe;
  const isBehind =
    !isComingRound && angleBetween(heading[me], toward) > QUARTER_TURN && distanceBetween(world, me, foe) <= passRange;
  if (hasJustStruck || isBehind) {
    flags[me] &= ~Flag.Diving;
    moveAlong(world, me, heading[me], topGait(world, me), NO_END);
  } else {
    flags[me] |= Flag.Diving;
    const isReceding = angleBetween(heading[foe], toward) < QUARTER_TURN;
    moveAlong(
      world,
      me,
      toward,
      stealthy(world, me, topGait(world, me)),
      Math.max(0, gap + (isReceding ? pace[foe] : -pace[foe])),
    );
  }
}
