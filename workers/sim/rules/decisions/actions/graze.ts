import { eastOf, southOf, TURN } from '../../../engine/math/angles.ts';
import { MAX_ROLL } from '../../../engine/math/random.ts';
import { lengthOf, scaled, WHOLE } from '../../../engine/math/units.ts';
import { NOBODY, NONE } from '../../../engine/tables/table.ts';
import { isFirmGround, roomToEdge } from '../../../engine/terrain/footing.ts';
import { courseOf } from '../../herds/course.ts';
import { canReachHerd, distanceToHerd } from '../../herds/kin.ts';
import { isYoung } from '../../life/age.ts';
import { isOnItsBeat } from '../../life/calendar.ts';
import { hasFlag } from '../../perception/sides.ts';
import { travel } from '../../routing/travel.ts';
import { Purpose, roll } from '../../state/roll.ts';
import { Action, Flag, Gait, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { isTired } from '../conditions/hunger.ts';
import { declareSteady } from '../steady.ts';
import { asked } from '../why.ts';
import { intend, rest, stand } from './intend.ts';
import { findParent, stayBy } from './stay-by-parent.ts';
import { holdsCourse, stroll, strollAlong } from './stroll.ts';

export function beginSpell(world: World, me: Creature, phase: Action): void {
  const { grazeMin, grazeMax } = world.settings;
  world.creatures.grazePhase[me] = phase;
  world.creatures.grazeUntil[me] =
    world.tick + grazeMin + roll(world, me, Purpose.GrazeSpell, Math.min(MAX_ROLL, grazeMax - grazeMin));
}

/** Makes its goal a random spot within `range` of (x, z), any part of that disc being as likely as another. */
export function pickSpot(world: World, me: Creature, x: number, z: number, range: number): void {
  const heading = roll(world, me, Purpose.SpotHeading, TURN);
  const distance = (range * Math.sqrt(roll(world, me, Purpose.SpotDistance, WHOLE) / WHOLE)) | 0;
  world.creatures.goalX[me] = x + eastOf(heading, distance);
  world.creatures.goalZ[me] = z + southOf(heading, distance);
}

/** Makes for the spot that it has picked. It stands instead if that cannot be stood on, or is farther than `range` from (nearX, nearZ). */
function beginWander(world: World, me: Creature, nearX: number, nearZ: number, range: number): void {
  const { goalX, goalZ } = world.creatures;
  const { terrain, settings } = world;
  const isGood =
    lengthOf(goalX[me] - nearX, goalZ[me] - nearZ) < range &&
    roomToEdge(terrain, goalX[me], goalZ[me]) > 0 &&
    isFirmGround(terrain, goalX[me], goalZ[me], settings.maxGrade);
  beginSpell(world, me, isGood ? Action.Wander : Action.Stand);
}

/** Each makes for a place of its own, or the whole herd would jostle for the leader's. */
function beginFlock(world: World, me: Creature, range: number): void {
  pickSpot(world, me, 0, 0, scaled(range, world.settings.flockDepth));
  beginSpell(world, me, Action.Flock);
}

/**
 * Sets off after a migrating leader, for a place a little ahead of the one it has. The herd then moves as a body:
 * if each waited to be left behind, all would end up in one line at the back.
 */
function joinMigration(world: World, me: Creature, herd: number, range: number): void {
  const { x, z, goalX, goalZ } = world.creatures;
  const course = world.herds.heading[herd];
  const dx = x[me] - world.herds.x[herd] + eastOf(course, range >> 3);
  const dz = z[me] - world.herds.z[herd] + southOf(course, range >> 3);
  if (lengthOf(dx, dz) > scaled(range, world.settings.flockDepth)) beginFlock(world, me, range);
  else {
    goalX[me] = dx;
    goalZ[me] = dz;
    beginSpell(world, me, Action.Flock);
  }
}

function choosesToJoin(world: World, me: Creature): boolean {
  if (!isOnItsBeat(world, me)) return false;
  return roll(world, me, Purpose.Join, WHOLE) < world.settings.joinChance;
}

function pickPhase(world: World, me: Creature, herd: number, range: number): void {
  const leader = world.herds.leader[herd];
  const { wanderChance, flockChance, migrateChance } = world.settings;
  const chance = roll(world, me, Purpose.GrazePhase, WHOLE) - wanderChance;
  // A leader moves on from ground that has been grazed short.
  if (me === leader && world.herds.fed[herd] < WHOLE && chance >= -(wanderChance >> 1))
    beginSpell(world, me, Action.Migrate);
  else if (chance < 0) {
    pickSpot(world, me, world.creatures.x[me], world.creatures.z[me], world.settings.wanderRange);
    beginWander(world, me, world.herds.x[herd], world.herds.z[herd], range);
  } else if (me === leader) beginSpell(world, me, chance < migrateChance ? Action.Migrate : Action.Stand);
  else if (chance < flockChance) beginFlock(world, me, range);
  else beginSpell(world, me, Action.Stand);
}

/** Turned back, caught turning this way and that, or waiting behind a herd-mate so as not to pass near a stranger. */
export function isBlocked(world: World, me: Creature): boolean {
  const { pace, gait, heading, aim, target } = world.creatures;
  const isWaiting = target[me] !== NOBODY && gait[me] === Gait.Walk && heading[me] === aim[me];
  const isDithering = (isWaiting || hasFlag(world, me, Flag.Avoiding)) && pace[me] === 0 && isOnItsBeat(world, me);
  return isDithering || hasFlag(world, me, Flag.Balked);
}

/** Cut off from its herd, it goes by the planner, and waits if there is no way. Returns false if it has no need to. */
export function goesRoundToHerd(world: World, me: Creature, herd: number): boolean {
  if (world.creatures.route[me] === NONE || canReachHerd(world, me, herd)) return false;
  travel(world, me, world.herds.x[herd], world.herds.z[herd], Gait.Walk);
  return true;
}

/** Caught between something that it is wary of and something that it cannot pass, it waits a spell for either to change. */
function straggle(world: World, me: Creature, herd: number): Action {
  const { grazePhase, grazeUntil, target } = world.creatures;
  if (goesRoundToHerd(world, me, herd)) return intend(world, me, Rule.Graze, Action.Flock, NOBODY);
  if (target[me] !== NOBODY && grazePhase[me] === Action.Flock && isBlocked(world, me))
    beginSpell(world, me, Action.Rest);
  if (grazePhase[me] === Action.Rest && world.tick < grazeUntil[me]) return stand(world, me, Rule.Graze);
  if (grazePhase[me] !== Action.Flock) beginFlock(world, me, world.herds.range[herd]);
  return flock(world, me, herd);
}

/** Walks to its goal, taken from (x, z). On getting there, or finding the way shut, it stands for a spell. */
function walkToGoal(world: World, me: Creature, x: number, z: number): Action {
  const { creatures } = world;
  if (
    !isBlocked(world, me) &&
    stroll(world, me, x + creatures.goalX[me] - creatures.x[me], z + creatures.goalZ[me] - creatures.z[me])
  ) {
    return intend(world, me, Rule.Graze, creatures.grazePhase[me], NOBODY);
  }
  beginSpell(world, me, Action.Stand);
  return stand(world, me, Rule.Graze);
}

/** A flier in a migrating flock aims well ahead of its place, and so keeps its height and its speed. */
function flock(world: World, me: Creature, herd: number): Action {
  const { x, z, goalX, goalZ, flags } = world.creatures;
  let dx = world.herds.x[herd] + goalX[me] - x[me];
  let dz = world.herds.z[herd] + goalZ[me] - z[me];
  if ((flags[me] & Flag.Flies) !== 0 && world.herds.onTheMove[herd] === 1) {
    dx += eastOf(world.herds.heading[herd], 2 * world.herds.range[herd]);
    dz += southOf(world.herds.heading[herd], 2 * world.herds.range[herd]);
  }
  if (stroll(world, me, dx, dz) || (flags[me] & Flag.Flies) === 0)
    return intend(world, me, Rule.Graze, Action.Flock, NOBODY);
  // A flier that can get no nearer comes down for a spell, or it would bob between landing and flying on.
  beginSpell(world, me, Action.Rest);
  return stand(world, me, Rule.Graze);
}

/** On land a migrating herd walks abreast, since members that each made for a place would keep crossing paths. */
function migrateWithHerd(world: World, me: Creature, herd: number): Action {
  if (hasFlag(world, me, Flag.Flies)) return flock(world, me, herd);
  strollAlong(world, me, world.herds.heading[herd]);
  return intend(world, me, Rule.Graze, Action.Flock, NOBODY);
}

/** The last choice of a wild animal, and the one small state machine. */
export function graze(world: World, me: Creature): Action {
  const { grazePhase, grazeUntil, action, pace } = world.creatures;
  if (holdsCourse(world, me, Rule.Graze)) {
    if (!hasFlag(world, me, Flag.Tired)) asked(Rule.Tired, isTired(world, me));
    return action[me];
  }
  if (holdsCourse(world, me, Rule.Tired) && asked(Rule.Tired, isTired(world, me))) return action[me];
  // A recovery that got nowhere means that it is boxed in, so it waits for the others to move.
  if (action[me] === Action.Recover && pace[me] === 0) beginSpell(world, me, Action.Rest);
  const parent = isYoung(world, me) ? findParent(world, me) : NOBODY;
  if (parent !== NOBODY && !hasFlag(world, me, Flag.Tired)) return stayBy(world, me, parent);
  const herd = world.creatures.herd[me];
  const leader = world.herds.leader[herd];
  const range = world.herds.range[herd];
  const flocking = grazePhase[me] === Action.Flock;
  const tether = flocking ? (range + scaled(range, world.settings.flockDepth)) >> 1 : range;
  if (me !== leader && distanceToHerd(world, me, herd) > tether) return straggle(world, me, herd);
  if (asked(Rule.Tired, isTired(world, me))) {
    grazePhase[me] = Action.Stand;
    return rest(world, me, Rule.Tired);
  }
  if (world.herds.onTheMove[herd] === 1 && me !== leader) {
    if (!flocking && choosesToJoin(world, me)) joinMigration(world, me, herd, range);
  } else if (world.tick >= grazeUntil[me] || (flocking && me === leader)) pickPhase(world, me, herd, range);
  switch (grazePhase[me]) {
    case Action.Wander:
      return walkToGoal(world, me, 0, 0);
    case Action.Flock:
      return world.herds.onTheMove[herd] === 1
        ? migrateWithHerd(world, me, herd)
        : walkToGoal(world, me, world.herds.x[herd], world.herds.z[herd]);
    case Action.Migrate:
      strollAlong(world, me, courseOf(world, herd));
      return intend(world, me, Rule.Graze, Action.Migrate, NOBODY);
    default:
      return stand(world, me, Rule.Graze);
  }
}

/** Stands and wanders, well inside the ground that it keeps. */
export function grazeAtHome(world: World, me: Creature, range: number): Action {
  const { homeX, homeZ, grazePhase, grazeUntil } = world.creatures;
  if (asked(Rule.Tired, isTired(world, me))) return rest(world, me, Rule.Tired);
  if (world.tick >= grazeUntil[me]) {
    pickSpot(world, me, homeX[me], homeZ[me], scaled(range, world.settings.flockDepth));
    beginWander(world, me, homeX[me], homeZ[me], range);
  }
  return grazePhase[me] === Action.Wander ? walkToGoal(world, me, 0, 0) : stand(world, me, Rule.Graze);
}

declareSteady(graze);
