import { headingOf, TURN, turnBetween } from '../../../engine/math/angles.ts';
import { clamp, scaled } from '../../../engine/math/units.ts';
import { NOBODY, NONE } from '../../../engine/tables/table.ts';
import { distanceToHerd } from '../../herds/kin.ts';
import { strideOf } from '../../movement/speeds.ts';
import { headingToward } from '../../perception/distances.ts';
import { flies, hasFlag, traitsOf } from '../../perception/sides.ts';
import { Action, Flag, Gait, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { easedAim, intend, keepStill, moveAlong, NO_END, topGait } from './intend.ts';

/** Ground lost between two of one speed is never made up, so without this a beaten bison always gets away from people. */
function limp(world: World, me: Creature): void {
  const { gait, matchedPace, species } = world.creatures;
  matchedPace[me] = scaled(strideOf(world, species[me], gait[me]), world.settings.woundedSpeed);
  gait[me] = Gait.Matched;
}

/** Each running straight from the danger would string a herd out, so those that are not themselves chased close up. */
function bentTowardHerd(world: World, me: Creature, away: number): number {
  const { x, z, herd, threat } = world.creatures;
  const { bunchRange, bunchAngle } = world.settings;
  if (herd[me] === NONE || threat[me] !== NOBODY || !traitsOf(world, me).isGrazer) return away;
  if (world.herds.leader[herd[me]] === me || distanceToHerd(world, me, herd[me]) <= bunchRange) return away;
  const toHerd = headingOf(world.herds.x[herd[me]] - x[me], world.herds.z[herd[me]] - z[me]);
  return (away + clamp(turnBetween(away, toHerd), -bunchAngle, bunchAngle)) & (TURN - 1);
}

/** With `danger` gone from sight, it runs on the way that it was going. */
export function flee(world: World, me: Creature, rule: Rule, danger: Creature): Action {
  const { action, aim, fleeUntil, fleeRule, lift } = world.creatures;
  if (action[me] !== Action.Flee && world.tick >= fleeUntil[me]) fleeUntil[me] = world.tick + world.settings.minFlight;
  fleeRule[me] = rule;
  // Well above dangers that cannot fly, it keeps its line: turning from each in turn would take it round in circles.
  const isAbove =
    action[me] === Action.Flee &&
    danger !== NOBODY &&
    !flies(world, danger) &&
    lift[me] > lift[danger] + world.settings.passRange;
  const away = danger === NOBODY || isAbove ? aim[me] : headingToward(world, danger, me);
  const isUnhurried = rule === Rule.Target && action[me] === Action.Flee && world.creatures.threat[me] === NOBODY;
  const course = danger === NOBODY || isAbove ? away : bentTowardHerd(world, me, away);
  moveAlong(world, me, isUnhurried ? easedAim(world, me, course) : course, topGait(world, me), NO_END);
  if (rule === Rule.HalfDead) limp(world, me);
  // With nowhere to go it cowers for a while, in place of bumping on and on, and is cornered if the threat comes close.
  if (world.tick - world.creatures.blockedFirst[me] <= world.settings.corneredWindow && !flies(world, me))
    keepStill(world, me);
  return intend(world, me, rule, Action.Flee, NOBODY);
}

/** Runs from a shooter that it can see, and otherwise along the heading that it picked at the hit. */
export function bolt(world: World, me: Creature, rule: Rule): Action {
  const { aim, boltHeading, flags, shooter } = world.creatures;
  flags[me] &= ~Flag.Retaliating;
  if ((flags[me] & Flag.SeesShooter) !== 0) return flee(world, me, rule, shooter[me]);
  if (shooter[me] !== NOBODY) aim[me] = boltHeading[me];
  return flee(world, me, rule, NOBODY);
}

export function fleeTarget(world: World, me: Creature, rule: Rule): Action {
  return flee(world, me, rule, world.creatures.target[me]);
}

export function fleeThreat(world: World, me: Creature, rule: Rule): Action {
  return flee(world, me, rule, world.creatures.threat[me]);
}

/** Runs from where its herd says that the danger is. */
export function fleeAlarm(world: World, me: Creature, rule: Rule): Action {
  const { x, z, herd, aim } = world.creatures;
  const { alarmX, alarmZ } = world.herds;
  if (hasFlag(world, me, Flag.Alarmed))
    aim[me] = bentTowardHerd(world, me, headingOf(x[me] - alarmX[herd[me]], z[me] - alarmZ[herd[me]]));
  return flee(world, me, rule, NOBODY);
}
