import type { Creature } from '../../world/creatures.ts';
import { NOBODY } from '../../world/table.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { attack } from '../actions/attack.ts';
import { approach, demand, track } from '../actions/errands.ts';
import { flee } from '../actions/flee.ts';
import { graze } from '../actions/graze.ts';
import { stand } from '../actions/intend.ts';
import { hasBeenPaid, isAtTheLead, knowsOfQuarry, seesQuarry } from '../conditions/errands.ts';
import { hasTarget } from '../conditions/ground.ts';
import { mustFleeOn } from '../conditions/thresholds.ts';

export function hostile(world: World, me: Creature): Action {
  if (hasTarget(world, me)) return attack(world, me, Rule.Target, world.creatures.target[me]);
  return graze(world, me);
}

/** Refused, or kept waiting, it is given the hostile role and brain in a serial step. */
export function thief(world: World, me: Creature): Action {
  const lead = world.creatures.target[me];
  if (hasBeenPaid(world, me))
    return lead === NOBODY && !mustFleeOn(world, me, Rule.Paid) ? graze(world, me) : flee(world, me, Rule.Paid, lead);
  if (isAtTheLead(world, me)) return demand(world, me, Rule.Demand);
  if (hasTarget(world, me)) return approach(world, me, Rule.Target);
  return graze(world, me);
}

export function tracker(world: World, me: Creature): Action {
  if (seesQuarry(world, me)) return attack(world, me, Rule.Target, world.creatures.target[me]);
  if (knowsOfQuarry(world, me)) return track(world, me, Rule.Quarry);
  return stand(world, me, Rule.Idle);
}
