import { NOBODY } from '../../engine/tables/table.ts';
import { attack } from '../decisions/actions/attack.ts';
import { approach, demand, track } from '../decisions/actions/errands.ts';
import { flee } from '../decisions/actions/flee.ts';
import { graze } from '../decisions/actions/graze.ts';
import { stand } from '../decisions/actions/intend.ts';
import { hasBeenPaid, isAtTheLead, knowsOfQuarry, seesQuarry } from '../decisions/conditions/errands.ts';
import { hasTarget } from '../decisions/conditions/ground.ts';
import { mustFleeOn } from '../decisions/conditions/thresholds.ts';
import { type Action, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';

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
