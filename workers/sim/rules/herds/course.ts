import { eastOf, HALF_TURN, headingOf, southOf, TURN, turnBetween } from '../../engine/math/angles.ts';
import { clamp, FAR, lengthOf, TICKS_PER_SECOND, WHOLE } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NEVER, NONE } from '../../engine/tables/table.ts';
import { isFirmGround, roomToEdge } from '../../engine/terrain/footing.ts';
import { isWarmHalf } from '../life/calendar.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { contactRangeOf, distanceTo } from '../perception/distances.ts';
import { kindOf } from '../perception/kinds.ts';
import { flies, traitsOfSpecies } from '../perception/sides.ts';
import { strengthOf } from '../perception/strength.ts';
import { Purpose, roll } from '../state/roll.ts';
import { Action } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { pairOf } from '../state/tables/species.ts';
import type { World } from '../state/world.ts';
import { findGroups, isCloserGroup } from './census.ts';

const PROBES = 8;
const HEADINGS_TRIED = 12;

/** The heading along which a herd migrates now. */
export function courseOf(world: World, herd: number): number {
  const { course, bend, bendUntil } = world.herds;
  return world.tick < bendUntil[herd] ? bend[herd] : course[herd];
}

function isLandAhead(world: World, me: Creature, heading: number, distance: number): boolean {
  const { terrain, settings, creatures } = world;
  if (flies(world, me))
    return (
      roomToEdge(terrain, creatures.x[me] + eastOf(heading, distance), creatures.z[me] + southOf(heading, distance)) >=
      0
    );
  for (let probe = PROBES; probe > 0; probe--) {
    const along = ((distance * probe) / PROBES) | 0;
    const x = creatures.x[me] + eastOf(heading, along);
    const z = creatures.z[me] + southOf(heading, along);
    if (roomToEdge(terrain, x, z) < 0 || !isFirmGround(terrain, x, z, settings.maxGrade)) return false;
  }
  // A wall is only turned back from when it is near, since most are short enough to walk round.
  const near = distance >> 3;
  return (
    !terrain.walls.mayHaveAny() ||
    isStraightWayOpen(world, me, creatures.x[me] + eastOf(heading, near), creatures.z[me] + southOf(heading, near))
  );
}

/** Not straight back, or a herd between two lakes would wear one path for ever. */
function turnBack(world: World, me: Creature, herd: number): void {
  const { course, turnedBack } = world.herds;
  const { courseSpread, courseLookAhead } = world.settings;
  turnedBack[herd] ^= 1;
  const slant = roll(world, me, Purpose.Course, 2 * courseSpread) - courseSpread;
  const back = world.species.direction[world.creatures.species[me]] + turnedBack[herd] * HALF_TURN + slant;
  for (let attempt = 0; attempt < HEADINGS_TRIED; attempt++) {
    const swing = ((attempt + 1) >> 1) * ((attempt & 1) === 1 ? 1 : -1);
    course[herd] = back + (((swing * TURN) / HEADINGS_TRIED) | 0);
    if (isLandAhead(world, me, course[herd], courseLookAhead)) return;
  }
}

/** Out along its species' direction in spring, and back in autumn, whichever way it had last been turned. */
function turnForSeason(world: World, me: Creature, herd: number): void {
  const { isWintering, turnedBack } = world.herds;
  turnedBack[herd] = isWintering[herd];
  isWintering[herd] ^= 1;
  turnBack(world, me, herd);
}

/** The closest group in the census that has prey which the pack could take. */
function closestPrey(world: World, me: Creature, herd: number, needsStraightWay: boolean): number {
  const { census } = world;
  const largestPrey = strengthOf(world, me);
  const count = findGroups(world, me, world.settings.scentRange);
  const groups = foundRows(world);
  let closest = NONE;
  let least = world.settings.scentRange + 1;
  for (let index = 0; index < count; index++) {
    const group = groups[index];
    if (world.relations.eats[pairOf(world.creatures.species[me], census.species[group])] === 0) continue;
    if (census.weakest[group] > largestPrey || (census.isAloft[group] === 1 && !flies(world, me))) continue;
    const strength = traitsOfSpecies(world, census.species[group]).isPerson ? world.settings.peopleScent : WHOLE;
    const distance = Math.min(FAR, (distanceTo(world, me, census.x[group], census.z[group]) * WHOLE) / strength) | 0;
    if (census.id[group] === world.herds.id[herd] || !isCloserGroup(world, group, distance, closest, least)) continue;
    if (needsStraightWay && !isStraightWayOpen(world, me, census.x[group], census.z[group])) continue;
    closest = group;
    least = distance;
  }
  return closest;
}

/** Prey that it can walk straight to comes first, or a herd on an island would hold a pack at the shore for good. */
function choosePrey(world: World, me: Creature, herd: number): number {
  const closest = closestPrey(world, me, herd, false);
  if (closest === NONE || flies(world, me)) return closest;
  if (isStraightWayOpen(world, me, world.census.x[closest], world.census.z[closest])) return closest;
  const inTheOpen = closestPrey(world, me, herd, true);
  return inTheOpen === NONE ? closest : inTheOpen;
}

function findScent(world: World, me: Creature, herd: number): void {
  const { herds, census } = world;
  const prey = choosePrey(world, me, herd);
  herds.sniffedAt[herd] = world.tick;
  herds.hasScent[herd] = 0;
  if (prey === NONE) return;
  const dx = census.x[prey] - world.creatures.x[me];
  const dz = census.z[prey] - world.creatures.z[me];
  // Prey across water is left alone: the pack follows its course instead, and tries again from somewhere else.
  if (!isLandAhead(world, me, headingOf(dx, dz), Math.min(world.settings.courseLookAhead, lengthOf(dx, dz)))) return;
  herds.hasScent[herd] = 1;
  herds.scentX[herd] = census.x[prey];
  herds.scentZ[herd] = census.z[prey];
}

function findWeakest(world: World, me: Creature, herd: number): void {
  const { x, z, hitPoints } = world.creatures;
  const range = Math.min(world.herds.range[herd], contactRangeOf(world.settings));
  const count = findAround(world, x[me], z[me], range, kindOf(world, me));
  const rows = foundRows(world);
  let weakest = FAR;
  for (let index = 0; index < count; index++)
    if (world.creatures.herd[rows[index]] === herd) weakest = Math.min(weakest, hitPoints[rows[index]]);
  world.herds.weakest[herd] = weakest;
}

/** What a leader does for its herd, once a second. Nobody else writes the herd's row. */
export function steerHerd(world: World, me: Creature, herd: number): void {
  const { action, aim } = world.creatures;
  const { herds, settings, tick } = world;
  if (action[me] === Action.Flee) {
    const towardCourse = clamp(turnBetween(aim[me], herds.course[herd]), -settings.bendAngle, settings.bendAngle);
    herds.bend[herd] = aim[me] + towardCourse;
    herds.bendUntil[herd] = tick + settings.bendTime;
  }
  if (world.plan.ecology !== undefined && isWarmHalf(world) === (herds.isWintering[herd] === 1))
    turnForSeason(world, me, herd);
  if ((tick + (world.creatures.idHash[me] >>> 8)) % settings.censusPeriod < TICKS_PER_SECOND)
    findWeakest(world, me, herd);
  const roams = action[me] === Action.Roam;
  if (roams && tick - herds.sniffedAt[herd] >= settings.scentPeriod) findScent(world, me, herd);
  const followsCourse = action[me] === Action.Migrate || (roams && herds.hasScent[herd] === 0);
  if (!followsCourse || isLandAhead(world, me, courseOf(world, herd), settings.courseLookAhead)) return;
  if (tick < herds.bendUntil[herd]) herds.bendUntil[herd] = NEVER;
  else turnBack(world, me, herd);
}
