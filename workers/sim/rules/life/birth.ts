/** Serial. Puts a newborn down beside its parent. */

import { eastOf, southOf, TURN } from '../../engine/math/angles.ts';
import { FOOT } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { joinHerd } from '../herds/herds.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { distanceTo, radiusOf } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { isFull } from '../population/ledger.ts';
import { isFreeSpot, plainGroup } from '../population/place.ts';
import { spawn } from '../population/spawn.ts';
import { Flag, Posture } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import { eventAbout } from '../state/events.ts';
import { Purpose, roll } from '../state/roll.ts';
import { nameOfSpecies } from '../state/species-list.ts';
import type { World } from '../state/world.ts';
import { setAge } from './age.ts';

const SIDES = 8;

function isClearOfBodies(world: World, x: number, z: number, radius: number): boolean {
  const count = findAround(world, x, z, radius + world.totals.widestRadius[0], Kind.Body);
  const rows = foundRows(world);
  for (let index = 0; index < count; index++)
    if (distanceTo(world, rows[index], x, z) < radius + radiusOf(world, rows[index])) return false;
  return true;
}

/** Null if the parent is hemmed in, in which case there is no birth this time. */
function findBirthplace(world: World, parent: Creature): Point | null {
  const { creatures, terrain } = world;
  const radius = radiusOf(world, parent);
  const first = roll(world, parent, Purpose.Birthplace, TURN);
  for (let side = 0; side < SIDES; side++) {
    const heading = first + (side * TURN) / SIDES;
    const x = creatures.x[parent] + eastOf(heading, 2 * radius + FOOT);
    const z = creatures.z[parent] + southOf(heading, 2 * radius + FOOT);
    if (roomToEdge(terrain, x, z) < radius) continue;
    if (creatures.posture[parent] === Posture.Airborne) return { x, z };
    const isFree = isFreeSpot(world, x, z, radius, creatures.lift[parent]) && isClearOfBodies(world, x, z, radius);
    if (isFree && isStraightWayOpen(world, parent, x, z, 0)) return { x, z };
  }
  return null;
}

export function giveBirth(world: World, parent: Creature): void {
  const { creatures, totals } = world;
  if (isFull(world)) {
    totals.birthsPutOff[0]++;
    return;
  }
  const birthplace = findBirthplace(world, parent);
  if (!birthplace) return;
  const species = creatures.species[parent];
  const newborn = {
    ...plainGroup(world, species, birthplace.x, birthplace.z),
    role: creatures.role[parent],
    heading: creatures.heading[parent],
    altitude: creatures.lift[parent],
    homeX: creatures.homeX[parent],
    homeZ: creatures.homeZ[parent],
    hasHome: (creatures.flags[parent] & Flag.HasHome) !== 0,
    weapons: creatures.weapons[parent],
  };
  const me = spawn(world, newborn, 'births');
  setAge(world, me, 0);
  creatures.generation[me] = Math.min(0xffff, creatures.generation[parent] + 1);
  joinHerd(world, me, creatures.herd[parent]);
  world.events?.push({
    kind: 'birth',
    ...eventAbout(world, me),
    species: nameOfSpecies(world, species),
    by: creatures.id[parent],
  });
}
