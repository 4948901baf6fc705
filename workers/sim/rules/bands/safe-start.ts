import { eastOf, southOf, TURN } from '../../engine/math/angles.ts';
import { FOOT } from '../../engine/math/units.ts';
import { NONE } from '../../engine/tables/table.ts';
import { coverAt } from '../../engine/terrain/cover.ts';
import { COVERS } from '../../engine/terrain/cover-kinds.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { distanceTo } from '../perception/distances.ts';
import { isAlive, isHostilePerson, isLeftAlone, traitsOf } from '../perception/sides.ts';
import { isClearing } from '../population/place.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Serial. Where a new player's band starts, and where one that was wiped out starts again. */

const RINGS = 6;
const SIDES = 8;
/** The ground that the largest band is put down on. */
const BAND_ROOM = 30 * FOOT;
const STARTLE_RANGE = 220 * FOOT;
const ROOM_TO_ROAM = 2000 * FOOT;

/** How near is too near: in sight of whoever would come for the band, and close to whoever would only drive it off. */
function dangerRangeOf(world: World, band: number, other: Creature): number {
  const { sightRange, alertRange } = world.settings;
  if (!isAlive(world, other) || isLeftAlone(world, other)) return 0;
  const theirs = world.creatures.band[other];
  if (theirs !== NONE) return theirs !== band && world.bandRules.pvp ? sightRange : 0;
  const { eats, meetsThreat } = traitsOf(world, other);
  if (isHostilePerson(world, other) || world.creatures.role[other] === Role.Guard || eats === 'meat') return sightRange;
  return meetsThreat === 'fight' ? alertRange : 0;
}

/** Whether every danger is at least `margin` further off than is too near. */
function isSafe(world: World, band: number, { x, z }: Point, margin = world.settings.alertRange): boolean {
  return world.directory.around(x, z, world.settings.sightRange + margin).every((other) => {
    const range = dangerRangeOf(world, band, other);
    return range === 0 || distanceTo(world, other, x, z) > range + margin;
  });
}

/** Its camp, or without one its first place, if that is safe, and else the nearest that is, on rings round it. */
export function findSafeStart(world: World, band: number): Point {
  const { hasCamp, campX, campZ, startX, startZ } = world.bands;
  const start = hasCamp[band] === 1 ? { x: campX[band], z: campZ[band] } : { x: startX[band], z: startZ[band] };
  if (isSafe(world, band, start)) return start;
  for (let ring = 1; ring <= RINGS; ring++) {
    for (let heading = 0; heading < TURN; heading += TURN / SIDES) {
      const distance = ring * world.settings.sightRange;
      const place = { x: start.x + eastOf(heading, distance), z: start.z + southOf(heading, distance) };
      const isGround =
        roomToEdge(world.terrain, place.x, place.z) > BAND_ROOM && isClearing(world, place.x, place.z, BAND_ROOM);
      if (isGround && isSafe(world, band, place)) return place;
    }
  }
  return start;
}

/** For a new player: safe, and not so near any animal that it bolts. At best it has room to roam, and game in the open. */
export function suitsNewPlayer(world: World, place: Point, wantsBest: boolean): boolean {
  const { terrain, creatures, settings } = world;
  const isOpen = (x: number, z: number) => !COVERS[coverAt(terrain, x, z)].conceals;
  if (wantsBest && (roomToEdge(terrain, place.x, place.z) <= ROOM_TO_ROAM || !isOpen(place.x, place.z))) return false;
  const wildWithin = (range: number) =>
    world.directory
      .around(place.x, place.z, range)
      .filter((other) => creatures.role[other] === Role.Wild && distanceTo(world, other, place.x, place.z) < range);
  return (
    isSafe(world, NONE, place, settings.sightRange) &&
    wildWithin(STARTLE_RANGE).length === 0 &&
    (!wantsBest || wildWithin(settings.sightRange).some((game) => isOpen(creatures.x[game], creatures.z[game])))
  );
}
