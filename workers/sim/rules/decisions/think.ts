import { NOBODY } from '../../engine/tables/table.ts';
import { ally } from '../brains/ally.ts';
import { bandMember } from '../brains/band-member.ts';
import { captured } from '../brains/captive.ts';
import { keepsItsDistance, standsItsGround } from '../brains/grazers.ts';
import { guard } from '../brains/guard.ts';
import { neutral } from '../brains/neutral.ts';
import { hostile, thief, tracker } from '../brains/outlaws.ts';
import { predator } from '../brains/predator.ts';
import { Action, Brain, Flag, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';
import { attack, retaliate } from './actions/attack.ts';
import { leave } from './actions/errands.ts';
import { bolt, flee } from './actions/flee.ts';
import { freeze, intend, keepStill, rest, stand } from './actions/intend.ts';
import { recover } from './actions/recover.ts';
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
  weighLeaving,
} from './conditions/danger.ts';
import { isRecording } from './why.ts';

/** Without one of these flags, no reflex can hold. */
const STIRRED = Flag.Holds | Flag.Resting | Flag.Recovering | Flag.Surprised | Flag.Leaving;

/** The reflexes, then the brain. The first line that holds ends the turn. */
export function think(world: World, me: Creature): Action {
  const { flags, fleeUntil, brain } = world.creatures;
  const isCalm = (flags[me] & STIRRED) === 0 && world.tick >= fleeUntil[me] && !isRecording();
  return isCalm || !hasReflexes(brain[me]) ? consultBrain(world, me) : react(world, me);
}

function hasReflexes(brain: Brain): boolean {
  return brain !== Brain.Still && brain !== Brain.Subdued && brain !== Brain.Captured;
}

function react(world: World, me: Creature): Action {
  const threat = world.creatures.threat[me];
  weighLeaving(world, me);
  if (isSurprised(world, me)) return freeze(world, me, Rule.Surprised);
  if (isExhausted(world, me)) return rest(world, me, Rule.Exhausted);
  if (isCornered(world, me)) return attack(world, me, Rule.Cornered, threat);
  if (isRecovering(world, me)) return recover(world, me, Rule.Recovering);
  if (isUnderFire(world, me))
    return shouldShootBack(world, me) ? retaliate(world, me, Rule.UnderFire) : bolt(world, me, Rule.UnderFire);
  if (isHalfDead(world, me)) return flee(world, me, Rule.HalfDead, threat);
  if (hasCloseThreat(world, me))
    return shouldBackOff(world, me)
      ? flee(world, me, Rule.CloseThreat, threat)
      : attack(world, me, Rule.CloseThreat, threat);
  if (isLeaving(world, me)) return leave(world, me, Rule.Leaving);
  return consultBrain(world, me);
}

/** A switch and not a table of functions, because V8 can then inline the ladders. */
function consultBrain(world: World, me: Creature): Action {
  switch (world.creatures.brain[me]) {
    case Brain.KeepsItsDistance:
      return keepsItsDistance(world, me);
    case Brain.StandsItsGround:
      return standsItsGround(world, me);
    case Brain.Predator:
      return predator(world, me);
    case Brain.Guard:
      return guard(world, me);
    case Brain.BandMember:
      return bandMember(world, me);
    case Brain.Ally:
      return ally(world, me);
    case Brain.Neutral:
      return neutral(world, me);
    case Brain.Hostile:
      return hostile(world, me);
    case Brain.Thief:
      return thief(world, me);
    case Brain.Tracker:
      return tracker(world, me);
    case Brain.Captured:
      return captured(world, me);
    case Brain.Subdued:
      return stand(world, me, Rule.Subdued);
    default:
      keepStill(world, me);
      return intend(world, me, Rule.Still, Action.Stand, NOBODY);
  }
}
