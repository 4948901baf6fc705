import { attack } from '../decisions/actions/attack.ts';
import { eat } from '../decisions/actions/eat.ts';
import { returnHome } from '../decisions/actions/go.ts';
import { graze, grazeAtHome } from '../decisions/actions/graze.ts';
import { stand } from '../decisions/actions/intend.ts';
import { isTalkedTo, isThreatened } from '../decisions/conditions/company.ts';
import { hasHomeNear, hasIntruder, isAway } from '../decisions/conditions/ground.ts';
import { seesCarcass, seesPreyWhileHungry } from '../decisions/conditions/hunger.ts';
import { type Action, Rule } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';

function villager(world: World, me: Creature): Action {
  const { homeGround } = world.settings;
  if (isAway(world, me, Rule.Home, homeGround)) return returnHome(world, me, Rule.Home);
  if (hasIntruder(world, me, homeGround)) return attack(world, me, Rule.Target, world.creatures.target[me]);
  if (isTalkedTo(world, me)) return stand(world, me, Rule.TalkedTo);
  return grazeAtHome(world, me, homeGround);
}

function wanderer(world: World, me: Creature): Action {
  const { threat, target } = world.creatures;
  if (isThreatened(world, me)) return attack(world, me, Rule.Threat, threat[me]);
  if (seesCarcass(world, me)) return eat(world, me, Rule.Carcass);
  if (seesPreyWhileHungry(world, me)) return attack(world, me, Rule.Prey, target[me]);
  if (isTalkedTo(world, me)) return stand(world, me, Rule.TalkedTo);
  return graze(world, me);
}

export function neutral(world: World, me: Creature): Action {
  return hasHomeNear(world, me) ? villager(world, me) : wanderer(world, me);
}
