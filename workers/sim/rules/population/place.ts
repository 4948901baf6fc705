import { eastOf, southOf, TURN } from '../../engine/math/angles.ts';
import { mix, mixWide, Random } from '../../engine/math/random.ts';
import { clamp, FAR, FOOT, lengthOf, scaled, WHOLE } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isFirmGround } from '../../engine/terrain/footing.ts';
import { PLOT_SHIFT, PropKind, prop, propIn } from '../../engine/terrain/props.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { die, recordDeath } from '../combat/death.ts';
import { createHerd, rangeOfHerd } from '../herds/herds.ts';
import type { Group } from '../inputs/inputs.ts';
import { traitsOfSpecies } from '../perception/sides.ts';
import { Role, Weapon } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import type { Origin } from './ledger.ts';
import { goesInHerds } from './roles.ts';
import { addShelter } from './shelters.ts';
import { spawn } from './spawn.ts';

/** Serial. Puts a group of newcomers down. */

/** Successive members a golden angle apart fill a disc evenly, with none overlapping. */
const GOLDEN_ANGLE = 25_033;
const SIDES = 16;

export function isFreeSpot(world: World, x: number, z: number, radius: number, floor: number): boolean {
  const { terrain, settings } = world;
  const hasProp = propIn(terrain, x >> PLOT_SHIFT, z >> PLOT_SHIFT) !== PropKind.None;
  if (hasProp && lengthOf(prop.x - x, prop.z - z) < prop.radius + radius) return false;
  return floorUnder(terrain.walls, x, z, radius, FAR) === floor && isFirmGround(terrain, x, z, settings.maxGrade);
}

/** In a crowd larger than this, each further creature gets a disc of CROWD_ROOM, or one cell of the index would hold thousands. */
const LARGE_CROWD = 400;
const CROWD_ROOM = 6 * FOOT;

/** How far round its point a group is put down: as asked, unless that cannot hold so many. */
export function spreadOf(world: World, { species, role, count, spread, hasHome }: Group): number {
  const radius = world.species.radius[species];
  const roomy = role === Role.Wild ? scaled(rangeOfHerd(world, count), world.settings.flockDepth) : 0;
  const wanted = Math.max(spread ?? roomy, 0) || (hasHome ? 8 : 3) * radius * Math.sqrt(count);
  const packed = 1.25 * radius * Math.sqrt(count - 1);
  return Math.max(wanted, packed, CROWD_ROOM * Math.sqrt(Math.max(0, count - LARGE_CROWD)));
}

/** Mirrors a position into the world at its edges. Clamping would pile a large group up on them. */
function reflected(position: number, length: number, margin: number): number {
  const folded = Math.abs(position) % (2 * length);
  return clamp(Math.min(folded, 2 * length - folded), margin, length - margin);
}

export function placeGroup(world: World, random: Random, group: Group, origin: Origin): Creature[] {
  const { terrain } = world;
  const radius = world.species.radius[group.species];
  const spread = spreadOf(world, group);
  const floor = floorUnder(terrain.walls, group.x, group.z, 0, FAR);
  const turned = random.below(TURN);
  const members: Creature[] = [];
  for (let place = 0; place < group.count; place++) {
    const angle = turned + place * GOLDEN_ANGLE;
    const distance = (spread * Math.sqrt(place / group.count)) | 0;
    let [x, z] = [0, 0];
    // One whose place is not free takes the same place on another side of the group.
    for (let swing = 0; swing < SIDES; swing++) {
      x = reflected(group.x + eastOf(angle + (swing * TURN) / SIDES, distance), terrain.width, radius);
      z = reflected(group.z + southOf(angle + (swing * TURN) / SIDES, distance), terrain.depth, radius);
      if (group.count === 1 || isFreeSpot(world, x, z, radius, floor)) break;
    }
    const heading = group.heading ?? (group.count === 1 ? 0 : random.below(TURN));
    members.push(spawn(world, { ...group, x, z, heading }, origin));
  }
  for (const member of group.dead ? members : []) {
    die(world, member);
    recordDeath(world, member, 'scenario', NOBODY);
  }
  if (!group.dead && goesInHerds(group.role)) createHerd(world, members);
  if (group.hasHome) addShelter(world, group.homeX, group.homeZ);
  return members;
}

/** Firm at the point and at `range` all round it. */
export function isClearing(world: World, x: number, z: number, range: number): boolean {
  if (world.terrain.walls.findAlong(x, z, x, z, range) > 0) return false;
  for (let angle = 0; angle < TURN; angle += TURN / 8) {
    if (!isFirmGround(world.terrain, x + eastOf(angle, range), z + southOf(angle, range), world.settings.maxGrade)) {
      return false;
    }
  }
  return isFirmGround(world.terrain, x, z, world.settings.maxGrade);
}

/** One wild creature in good health, for the caller to change. */
export function plainGroup(world: World, species: number, x: number, z: number): Group {
  const weapons = traitsOfSpecies(world, species).isPerson ? Weapon.Club | Weapon.Spear : Weapon.Hands;
  const body = { health: WHOLE, fatigue: 0, hunger: 0, weapons, sneak: false, still: false, dead: false };
  const place = { x, z, altitude: 0, heading: null, homeX: x, homeZ: z, hasHome: false };
  return { species, role: Role.Wild, band: NONE, owner: 0, count: 1, spread: null, ...place, ...body };
}

/** For a running world. */
export function admitGroup(world: World, group: Group): Creature[] {
  const random = new Random(mixWide(mix(world.seedHash, world.tick), world.totals.lastId[0]));
  return placeGroup(world, random, group, 'arrivals');
}
