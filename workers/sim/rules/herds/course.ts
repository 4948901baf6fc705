import { eastOf, HALF_TURN, headingOf, southOf, TURN, turnBetween } from '../../engine/math/angles.ts';
import { clamp, FAR, FOOT } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NEVER, NOBODY } from '../../engine/tables/table.ts';
import { isFirmGround, roomToEdge } from '../../engine/terrain/footing.ts';
import { isWarmHalf } from '../life/calendar.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { distanceBetween, isCloser, spanBetween } from '../perception/distances.ts';
import { flies } from '../perception/sides.ts';
import { strengthOf } from '../perception/strength.ts';
import { isPreyOf } from '../perception/targets.ts';
import { Action, Life } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import { Purpose, roll } from '../state/roll.ts';
import type { World } from '../state/world.ts';

const PROBES = 8;
const HEADINGS_TRIED = 12;
/** The scent search widens from here by doubling, since prey is seldom far. */
const FIRST_SCENT_RANGE = 1000 * FOOT;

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
    terrain.walls.all.length === 0 ||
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

function closestPrey(world: World, me: Creature, range: number, largestPrey: number): Creature {
  const { x, z, species, life, hitPoints } = world.creatures;
  const count = findAround(world, x[me], z[me], range, world.species.preysOn[species[me]]);
  const rows = foundRows(world);
  let closest = NOBODY;
  let closestDistance = FAR;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    const distance = spanBetween(world, me, other);
    if (distance > range || other === me || !isCloser(world, other, distance, closest, closestDistance)) continue;
    if (life[other] !== Life.Alive || hitPoints[other] > largestPrey || !isPreyOf(world, me, other)) continue;
    closest = other;
    closestDistance = distance;
  }
  return closest;
}

function findScent(world: World, me: Creature, herd: number): void {
  const { x, z } = world.creatures;
  const { herds } = world;
  const { scentRange, courseLookAhead } = world.settings;
  const largestPrey = strengthOf(world, me);
  let prey = NOBODY;
  for (let range = 0; prey === NOBODY && range < scentRange; ) {
    range = Math.min(scentRange, Math.max(FIRST_SCENT_RANGE, 2 * range));
    prey = closestPrey(world, me, range, largestPrey);
  }
  herds.sniffedAt[herd] = world.tick;
  herds.hasScent[herd] = 0;
  if (prey === NOBODY) return;
  // Prey across water is left alone: the pack follows its course instead, and tries again from somewhere else.
  const ahead = Math.min(courseLookAhead, distanceBetween(world, me, prey));
  if (!isLandAhead(world, me, headingOf(x[prey] - x[me], z[prey] - z[me]), ahead)) return;
  herds.hasScent[herd] = 1;
  herds.scentX[herd] = x[prey];
  herds.scentZ[herd] = z[prey];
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
  herds.onTheMove[herd] = action[me] === Action.Migrate ? 1 : 0;
  const roams = action[me] === Action.Roam;
  if (roams && tick - herds.sniffedAt[herd] >= settings.scentPeriod) findScent(world, me, herd);
  const followsCourse = action[me] === Action.Migrate || (roams && herds.hasScent[herd] === 0);
  if (!followsCourse || isLandAhead(world, me, courseOf(world, herd), settings.courseLookAhead)) return;
  if (tick < herds.bendUntil[herd]) herds.bendUntil[herd] = NEVER;
  else turnBack(world, me, herd);
}
