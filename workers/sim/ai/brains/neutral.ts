import type { Creature } from '../../world/creatures.ts';
import { type Action, Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { attack } from '../actions/attack.ts';
import { eat } from '../actions/eat.ts';
import { returnHome } from '../actions/go.ts';
import { graze, grazeAtHome } from '../actions/graze.ts';
import { stand } from '../actions/intend.ts';
import { isTalkedTo, isThreatened } from '../conditions/company.ts';
import { hasHomeNear, hasIntruder, isAway } from '../conditions/ground.ts';
import { seesCarcass, seesPreyWhileHungry } from '../conditions/hunger.ts';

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
