import { mix, Random } from '../../engine/math/random.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import type { Point } from '../../engine/terrain/terrain.ts';
import { rangeOfHerd } from '../herds/herds.ts';
import { traitsOfSpecies } from '../perception/sides.ts';
import { Role } from '../state/tables/codes.ts';
import type { World } from '../state/world.ts';
import { isFull, isLow } from './ledger.ts';
import { admitGroup, isClearing, plainGroup } from './place.ts';

/** Serial. Brings a small herd in at the world's edge for each species that is low. */

const TRIES = 50;

function findWayIn(world: World, random: Random, room: number): Point | null {
  const { width, depth } = world.terrain;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const edge = random.below(4);
    const x = edge < 2 ? random.below(width) : edge === 2 ? room : width - room;
    const z = edge >= 2 ? random.below(depth) : edge === 0 ? room : depth - room;
    if (roomToEdge(world.terrain, x, z) >= room && isClearing(world, x, z, room)) return { x, z };
  }
  return null;
}

function immigrate(world: World, species: number): void {
  const count = Math.max(2, world.species.herdMin[species]);
  if (isFull(world, count)) return;
  const random = new Random(mix(mix(world.seedHash, world.tick), species));
  const place = findWayIn(world, random, rangeOfHerd(world, count));
  const role = traitsOfSpecies(world, species).isPerson ? Role.Neutral : Role.Wild;
  if (place) admitGroup(world, { ...plainGroup(world, species, place.x, place.z), role, count });
}

export function admitImmigrants(world: World): void {
  const { ecology } = world.plan;
  if (ecology?.immigration && world.tick % world.settings.immigrationPeriod === 0) {
    for (let species = 0; species < world.totals.species[0]; species++)
      if (isLow(world, species)) immigrate(world, species);
  }
}
