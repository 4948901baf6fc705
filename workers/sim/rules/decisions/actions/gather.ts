import { eastOf, southOf, TURN } from '../../../engine/math/angles.ts';
import { mix } from '../../../engine/math/random.ts';
import { scaled } from '../../../engine/math/units.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { isFirmAlong, roomToEdge } from '../../../engine/terrain/footing.ts';
import { isYoung } from '../../life/age.ts';
import { distanceBetween, distanceTo, radiusOf } from '../../perception/distances.ts';
import { traitsOfSpecies } from '../../perception/sides.ts';
import { travel } from '../../routing/travel.ts';
import { Action, Gait, type Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { distanceFromHome } from '../conditions/ground.ts';
import { wasActingOn } from '../conditions/thresholds.ts';
import { isSo, within } from '../why.ts';
import { beginSpell, pickSpot } from './graze.ts';
import { intend, keepStill } from './intend.ts';
import { goHome } from './keep-up.ts';

/** A villager's day: the morning at home, then out with the others to gather, and home again in the evening. */

const SITES_TRIED = 8;
/** One in this many stays to keep the village, a different one each day. */
const KEEPS_HOUSE = 4;

function dayOf(world: World): number {
  return (world.tick / world.settings.dayLength) | 0;
}

function isEvening(world: World): boolean {
  const { dayLength, eveningShare } = world.settings;
  return world.tick % dayLength >= dayLength - scaled(dayLength, eveningShare);
}

/** A threat, or anyone near who would not flee from it. */
function seesDanger(world: World, me: Creature): boolean {
  const { threat, target, species } = world.creatures;
  if (threat[me] !== NOBODY) return true;
  if (target[me] === NOBODY || traitsOfSpecies(world, species[target[me]]).meetsThreat === 'flee') return false;
  return distanceBetween(world, me, target[me]) <= world.settings.alertRange;
}

/** Danger ends its outing for the day, or it would set out again as soon as it was clear. */
export function isOutForTheDay(world: World, me: Creature): boolean {
  const { id, stayHomeUntil } = world.creatures;
  const { dayLength, morningShare } = world.settings;
  const isTime = world.tick % dayLength >= scaled(dayLength, morningShare) && !isEvening(world);
  if (!isSo('time to go out', isTime)) return false;
  if (seesDanger(world, me)) stayHomeUntil[me] = (dayOf(world) + 1) * dayLength;
  const keepsHouse = isYoung(world, me) || ((id[me] & 0xffff) + dayOf(world)) % KEEPS_HOUSE === 0;
  return !isSo('stays at home today', keepsHouse || world.tick < stayHomeUntil[me]);
}

export function isWalkingHome(world: World, me: Creature, rule: Rule): boolean {
  const { action } = world.creatures;
  const wasOut = action[me] === Action.Gather || wasActingOn(world, me, rule);
  const { homeGround, flockDepth } = world.settings;
  return (
    isSo('evening', isEvening(world) && !seesDanger(world, me)) &&
    !within('distance from home', distanceFromHome(world, me, me), wasOut ? scaled(homeGround, flockDepth) : homeGround)
  );
}

export function walkHome(world: World, me: Creature, rule: Rule): Action {
  return goHome(world, me, rule, Gait.Walk);
}

/** A spot at the day's site, which the whole village shares, or else by its home. */
function pickPatch(world: World, me: Creature): void {
  const { homeX, homeZ } = world.creatures;
  const { terrain, settings } = world;
  const first = mix(mix(mix(world.seedHash, homeX[me]), homeZ[me]), dayOf(world));
  beginSpell(world, me, Action.Stand);
  for (let site = 0; site < SITES_TRIED; site++) {
    const heading = (first & (TURN - 1)) + site * (TURN / SITES_TRIED);
    const x = homeX[me] + eastOf(heading, settings.gatheringRange);
    const z = homeZ[me] + southOf(heading, settings.gatheringRange);
    if (roomToEdge(terrain, x, z) <= settings.wanderRange + radiusOf(world, me)) continue;
    if (!isFirmAlong(terrain, homeX[me], homeZ[me], x, z, settings.maxGrade)) continue;
    pickSpot(world, me, x, z, settings.wanderRange);
    return;
  }
  pickSpot(world, me, homeX[me], homeZ[me], settings.homeGround);
}

/** It walks from patch to patch, and works at each for a spell. */
export function gather(world: World, me: Creature, rule: Rule): Action {
  const { goalX, goalZ, grazeUntil } = world.creatures;
  if (!wasActingOn(world, me, rule) || world.tick >= grazeUntil[me]) pickPatch(world, me);
  const isThere = distanceTo(world, me, goalX[me], goalZ[me]) <= world.settings.returnRange;
  if (isThere || !travel(world, me, goalX[me], goalZ[me], Gait.Walk)) keepStill(world, me);
  return intend(world, me, rule, Action.Gather, NOBODY);
}
