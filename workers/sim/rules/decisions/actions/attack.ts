import { TURN } from '../../../engine/math/angles.ts';
import { scaled } from '../../../engine/math/units.ts';
import { NONE } from '../../../engine/tables/table.ts';
import { isMissile, missileOf } from '../../combat/weapons.ts';
import { gapBetween, radiusOf, reachGapBetween } from '../../perception/distances.ts';
import { flies } from '../../perception/sides.ts';
import { Action, Flag, Gait, Role, type Rule, Weapon } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import { Style } from '../../state/tables/order-codes.ts';
import type { World } from '../../state/world.ts';
import { styleOf } from '../conditions/orders.ts';
import { closeOn } from './close-on.ts';
import { intend } from './intend.ts';
import { makePass } from './pass.ts';
import { skirmish } from './skirmish.ts';

export function fight(world: World, me: Creature, rule: Rule, action: Action, foe: Creature): Action {
  // A strike that has begun is finished with the weapon that began it.
  const weapon = world.creatures.striking[me] === foe ? world.creatures.weapon[me] : chooseWeapon(world, me, foe);
  world.creatures.weapon[me] = weapon;
  if (isMissile(weapon)) return intend(world, me, rule, skirmish(world, me, foe) ? action : Action.Sidestep, foe);
  if (flies(world, me)) makePass(world, me, foe);
  else closeOn(world, me, foe);
  return intend(world, me, rule, action, foe);
}

export function attack(world: World, me: Creature, rule: Rule, foe: Creature): Action {
  return fight(world, me, rule, Action.Attack, foe);
}

export function attackTarget(world: World, me: Creature, rule: Rule): Action {
  return attack(world, me, rule, world.creatures.target[me]);
}

export function attackThreat(world: World, me: Creature, rule: Rule): Action {
  return attack(world, me, rule, world.creatures.threat[me]);
}

export function hunt(world: World, me: Creature, rule: Rule): Action {
  return huntDown(world, me, rule, world.creatures.target[me]);
}

export function huntDown(world: World, me: Creature, rule: Rule, prey: Creature): Action {
  const action = fight(world, me, rule, Action.Hunt, prey);
  fanOut(world, me, prey);
  return action;
}

/** Ids run on through a pack, so each member gets a line of its own: far left, far right, and those between. */
const LINES = [-2, 2, -1, 1, 0];

/** Until it is within a lunge, each of a pack aims to one side of the prey, or they would chase in single file. */
function fanOut(world: World, me: Creature, prey: Creature): void {
  const { id, herd, route, aim, gait } = world.creatures;
  const { lungeRange, fanAngle } = world.settings;
  if (route[me] !== NONE || flies(world, me) || gait[me] === Gait.Stand || world.herds.size[herd[me]] < 2) return;
  if (gapBetween(world, me, prey) <= lungeRange) return;
  aim[me] = (aim[me] + ((LINES[(id[me] & 0xffff) % LINES.length] * fanAngle) >> 1)) & (TURN - 1);
}

export function attackEnemy(world: World, me: Creature, rule: Rule): Action {
  return attack(world, me, rule, world.creatures.enemy[me]);
}

/** The flag keeps it under fire for as long as the fight lasts, through any bump on the way. */
export function retaliate(world: World, me: Creature, rule: Rule): Action {
  world.creatures.flags[me] |= Flag.Retaliating;
  return attack(world, me, rule, world.creatures.shooter[me]);
}

/** Ordered, or else the best for the range. A tracker always shoots. */
function chooseWeapon(world: World, me: Creature, foe: Creature): Weapon {
  const { weapons, weapon, quarry, role, lift } = world.creatures;
  const hand = weapons[me] & Weapon.Club;
  const missile = missileOf(world, me);
  if (missile === Weapon.Hands) return hand;
  const style = styleOf(world, me);
  if (style !== Style.Best) return style === Style.Hand ? hand : missile;
  if (
    hand === Weapon.Hands ||
    role[me] === Role.Tracker ||
    lift[foe] - lift[me] > radiusOf(world, foe) + world.settings.reach
  )
    return missile;
  const { handRange, hysteresis } = world.settings;
  const wasClubbing = quarry[me] === foe && !isMissile(weapon[me]);
  return reachGapBetween(world, me, foe) <= (wasClubbing ? scaled(handRange, hysteresis) : handRange) ? hand : missile;
}
