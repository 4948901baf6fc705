import { NOBODY } from '../../engine/tables/table.ts';
import { fleeTarget } from '../decisions/actions/flee.ts';
import { graze } from '../decisions/actions/graze.ts';
import { face, intend, moveAlong, stand, topGait } from '../decisions/actions/intend.ts';
import { GRAZE } from '../decisions/common-lines.ts';
import { hasTarget } from '../decisions/conditions/ground.ts';
import { mustFleeOn, widened } from '../decisions/conditions/thresholds.ts';
import { defineBrain } from '../decisions/define-brain.ts';
import { exists, isSo, within } from '../decisions/why.ts';
import { distanceBetween, headingToward, spanBetween } from '../perception/distances.ts';
import { hasFlag } from '../perception/sides.ts';
import { isStandingBy, travel } from '../routing/travel.ts';
import { Action, Flag, type Rule } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Refused, or kept waiting, it is given the hostile role and brain. */
export const thief = defineBrain({
  name: 'thief',
  roles: ['thief'],
  lines: [
    { rule: 'paid', says: 'Has been paid', when: hasBeenPaid, do: runOff },
    { rule: 'demand', says: 'Has reached the lead', when: isAtTheLead, do: demand },
    { rule: 'target', says: 'Sees a target', when: hasTarget, do: approach },
    GRAZE,
  ],
});

function hasBeenPaid(world: World, me: Creature): boolean {
  return isSo('has been given goods', hasFlag(world, me, Flag.Paid));
}

function isAtTheLead(world: World, me: Creature, rule: Rule): boolean {
  const lead = world.creatures.target[me];
  const range = widened(world, me, rule, world.settings.demandRange);
  return exists("a band's lead", lead) && within('distance to the lead', distanceBetween(world, me, lead), range);
}

function runOff(world: World, me: Creature, rule: Rule): Action {
  const isClear = world.creatures.target[me] === NOBODY && !mustFleeOn(world, me, rule);
  return isClear ? graze(world, me) : fleeTarget(world, me, rule);
}

/** It keeps up with a lead who walks on, or it would fall behind and catch up every few steps. */
function demand(world: World, me: Creature, rule: Rule): Action {
  const { target, pace } = world.creatures;
  const lead = target[me];
  const toward = headingToward(world, me, lead);
  const lag = spanBetween(world, me, lead) - world.settings.demandRange;
  if (pace[lead] > 0 && lag > 0) moveAlong(world, me, toward, topGait(world, me), lag);
  else face(world, me, toward);
  return intend(world, me, rule, Action.Demand, lead);
}

function approach(world: World, me: Creature, rule: Rule): Action {
  const { x, z, target } = world.creatures;
  if (!travel(world, me, x[target[me]], z[target[me]], topGait(world, me)) || isStandingBy(world, me, rule))
    return stand(world, me, rule);
  return intend(world, me, rule, Action.Approach, NOBODY);
}
