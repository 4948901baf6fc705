import { NOBODY } from '../../engine/tables/table.ts';
import { headingToward } from '../perception/distances.ts';
import { Action, Gait, type Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { attackThreat, retaliate } from './actions/attack.ts';
import { bolt, fleeThreat } from './actions/flee.ts';
import { freeze, intend, moveAlong, NO_END, rest, stealthy } from './actions/intend.ts';
import {
  hasCloseThreat,
  isCornered,
  isExhausted,
  isHalfDead,
  isLeaving,
  isRecovering,
  isSurprised,
  isUnderFire,
  shouldBackOff,
  shouldShootBack,
} from './conditions/danger.ts';
import type { BrainLine } from './define-brain.ts';

/** Asked before any brain's own lines. */
export const REFLEX_LINES: readonly BrainLine[] = [
  { rule: 'surprised', says: 'Taken by surprise', when: isSurprised, do: freeze },
  { rule: 'exhausted', says: 'Exhausted', when: isExhausted, do: rest },
  { rule: 'cornered', says: 'Cornered', when: isCornered, do: attackThreat },
  { rule: 'recovering', says: 'Bumped into something', when: isRecovering, do: recover },
  { rule: 'under-fire', says: 'Under fire', when: isUnderFire, do: answerFire },
  { rule: 'half-dead', says: 'Badly hurt, with a threat', when: isHalfDead, do: fleeThreat },
  { rule: 'close-threat', says: 'A threat is close', when: hasCloseThreat, do: fightOrFlee },
  { rule: 'leaving', says: 'Giving up', when: isLeaving, do: leave },
];

function answerFire(world: World, me: Creature, rule: Rule): Action {
  return shouldShootBack(world, me) ? retaliate(world, me, rule) : bolt(world, me, rule);
}

function fightOrFlee(world: World, me: Creature, rule: Rule): Action {
  return shouldBackOff(world, me) ? fleeThreat(world, me, rule) : attackThreat(world, me, rule);
}

function recover(world: World, me: Creature, rule: Rule): Action {
  const { recoverHeading, gait } = world.creatures;
  moveAlong(world, me, recoverHeading[me], stealthy(world, me, gait[me] === Gait.Walk ? Gait.Walk : Gait.Run), NO_END);
  return intend(world, me, rule, Action.Recover, NOBODY);
}

function leave(world: World, me: Creature, rule: Rule): Action {
  moveAlong(world, me, headingToward(world, world.creatures.target[me], me), Gait.Walk, NO_END);
  return intend(world, me, rule, Action.Leave, NOBODY);
}
