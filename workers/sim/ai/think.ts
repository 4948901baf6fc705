import type { Creature } from '../world/creatures.ts';
import { type Action, Brain, Rule } from '../world/words.ts';
import type { World } from '../world/world.ts';
import { attack } from './actions/attack.ts';
import { flee } from './actions/flee.ts';
import { rest, stand } from './actions/intend.ts';
import { recover } from './actions/recover.ts';
import { bandMember } from './brains/band-member.ts';
import { keepsItsDistance, standsItsGround } from './brains/grazers.ts';
import { guard } from './brains/guard.ts';
import { predator } from './brains/predator.ts';
import {
  hasCloseThreat,
  isCornered,
  isExhausted,
  isHalfDead,
  isRecovering,
  shouldBackOff,
} from './conditions/danger.ts';
import { isUnderWay } from './conditions/orders.ts';

/** The reflexes, then the brain. The first line that holds ends the turn. */
export function think(world: World, me: Creature): Action {
  const threat = world.creatures.threat[me];
  if (world.creatures.brain[me] === Brain.Still) return stand(world, me, Rule.Still);
  if (isExhausted(world, me)) return rest(world, me, Rule.Exhausted);
  if (isCornered(world, me)) return attack(world, me, Rule.Cornered, threat);
  if (isRecovering(world, me)) return recover(world, me, Rule.Recovering);
  if (isHalfDead(world, me) && !isUnderWay(world, me)) return flee(world, me, Rule.HalfDead, threat);
  if (hasCloseThreat(world, me) && !isUnderWay(world, me)) {
    if (shouldBackOff(world, me)) return flee(world, me, Rule.CloseThreat, threat);
    return attack(world, me, Rule.CloseThreat, threat);
  }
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
    default:
      return bandMember(world, me);
  }
}
