import { eastOf, southOf, TURN } from '../../engine/math/angles.ts';
import { FAR, FOOT, POINT, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { deedOf, MAX_MEMBERS } from '../bands/bands.ts';
import { sizeAfterLosses } from '../bands/camp.ts';
import { isInAFight, spawnMembers, tellBand } from '../bands/update.ts';
import { isFreeSpot } from '../population/place.ts';
import { hasRoomFor } from '../population/spawn.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Serial, and once a second for a band that is at play. What becomes of its meat, and how it gets new members. */

const BESIDE = 6 * FOOT;
const SIDES = 8;

/** All but a little goes into the stores, and that little is made up from them. */
export function storeMeat(world: World, band: number): void {
  const { meat, stores } = world.bands;
  const all = meat[band] + stores[band];
  meat[band] = Math.min(all, POINT * world.settings.carriedMeat);
  stores[band] = Math.min(FAR, all - meat[band]);
}

/** A band that has missed a meal eats as soon as it can. In camp it eats from the stores too. */
export function eatMeal(world: World, band: number, members: number, isHome: boolean): void {
  const { meat, stores, sinceMeal, isHungry } = world.bands;
  const { mealPeriod, mealMeat } = world.settings;
  sinceMeal[band] = Math.min(mealPeriod, sinceMeal[band] + TICKS_PER_SECOND);
  if (sinceMeal[band] < mealPeriod) return;
  const meal = members * mealMeat * POINT;
  const fromStores = Math.max(0, meal - meat[band]);
  const goesHungry = fromStores > (isHome ? stores[band] : 0);
  if (goesHungry !== (isHungry[band] === 1)) tellBand(world, band, goesHungry ? 'hungry' : 'fed');
  isHungry[band] = Number(goesHungry);
  if (goesHungry) return;
  meat[band] -= meal - fromStores;
  stores[band] -= fromStores;
  sinceMeal[band] = 0;
}

function placeBeside(world: World, lead: Creature, turn: number): Point {
  const [x, z] = [world.creatures.x[lead], world.creatures.z[lead]];
  const floor = floorUnder(world.terrain.walls, x, z, 0, FAR);
  for (let side = turn; side < turn + SIDES; side++) {
    const heading = (side * TURN) / SIDES;
    const place = { x: x + eastOf(heading, BESIDE), z: z + southOf(heading, BESIDE) };
    if (roomToEdge(world.terrain, place.x, place.z) > BESIDE && isFreeSpot(world, place.x, place.z, FOOT, floor))
      return place;
  }
  return { x, z };
}

function addMember(world: World, band: number, members: number, cause: 'growth' | 'regrouping'): void {
  const { x, z } = placeBeside(world, world.bands.lead[band], members);
  const [me] = spawnMembers(world, band, 1, x, z);
  world.events?.push({ kind: 'joined', ...deedOf(world, me), cause });
}

/** The newcomer waits for the lead to come home, since alone at the camp it could take no orders. */
export function growBand(world: World, band: number, members: number, isHome: boolean): void {
  const { stores, plentyFor } = world.bands;
  const { growthPeriod, growthPrice } = world.settings;
  const hasPlenty = stores[band] >= POINT * growthPrice && members < MAX_MEMBERS;
  plentyFor[band] = hasPlenty ? Math.min(growthPeriod, plentyFor[band] + TICKS_PER_SECOND) : 0;
  if (plentyFor[band] < growthPeriod || !isHome || !hasRoomFor(world, 1)) return;
  stores[band] -= POINT * growthPrice;
  plentyFor[band] = 0;
  addMember(world, band, members, 'growth');
}

/**
 * Survivors get the members that a wipe would have given them, after the same wait, so that dying never pays.
 * Returns how many members the band then has.
 */
export function regroup(world: World, band: number, side: Creature[], survivors: number): number {
  const { fullSize, reducedFor } = world.bands;
  let members = survivors;
  if (members < fullSize[band]) {
    reducedFor[band] += TICKS_PER_SECOND;
    if (reducedFor[band] <= world.bandRules.respawn || side.some((me) => isInAFight(world, me))) return members;
    while (members < sizeAfterLosses(world, band) && hasRoomFor(world, 1))
      addMember(world, band, members++, 'regrouping');
  }
  fullSize[band] = members;
  reducedFor[band] = 0;
  return members;
}
