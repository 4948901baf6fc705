import { eastOf, southOf, TURN } from '../../engine/math/angles.ts';
import { FOOT } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import { joinHerd } from '../herds/herds.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { distanceTo, radiusOf } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { isFull } from '../population/ledger.ts';
import { isFreeSpot, plainGroup } from '../population/place.ts';
import { spawn } from '../population/spawn.ts';
import { eventAbout } from '../state/lookup.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Purpose, roll } from '../state/roll.ts';
import { nameOfSpecies } from '../state/species-list.ts';
import { Flag, Posture } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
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

/** Part of `live`. It picks a place beside the parent. If that is hemmed in, there is no birth this time. */
export function requestBirth(world: World, parent: Creature): void {
  const { creatures, terrain } = world;
  const radius = radiusOf(world, parent);
  const first = roll(world, parent, Purpose.Birthplace, TURN);
  for (let side = 0; side < SIDES; side++) {
    const heading = first + side * (TURN / SIDES);
    const x = creatures.x[parent] + eastOf(heading, 2 * radius + FOOT);
    const z = creatures.z[parent] + southOf(heading, 2 * radius + FOOT);
    if (roomToEdge(terrain, x, z) < radius) continue;
    const isFree =
      creatures.posture[parent] === Posture.Airborne ||
      (isFreeSpot(world, x, z, radius, creatures.lift[parent]) &&
        isClearOfBodies(world, x, z, radius) &&
        isStraightWayOpen(world, parent, x, z, 0));
    if (!isFree) continue;
    addRequest(world, RequestKind.Breed, parent, NOBODY, x, z);
    return;
  }
}

/** Serial. */
export function giveBirth(world: World, parent: Creature, x: number, z: number): void {
  const { creatures, totals } = world;
  if (isFull(world)) {
    totals.birthsPutOff[0]++;
    return;
  }

  const species = creatures.species[parent];
  const newborn = {
    ...plainGroup(world, species, x, z),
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
  creatures.parent[me] = creatures.idHash[parent];
  creatures.generation[me] = Math.min(0xffff, creatures.generation[parent] + 1);
  joinHerd(world, me, creatures.herd[parent]);
  world.events?.push({
    kind: 'birth',
    ...eventAbout(world, me),
    species: nameOfSpecies(world, species),
    by: creatures.id[parent],
  });
}
