import { eastOf, southOf, TURN } from './math/angles.ts';
import { Dice, mix } from './math/random.ts';
import { clamp, FAR, FOOT, lengthOf, WHOLE } from './math/units.ts';
import { die } from './phases/death.ts';
import { goesInHerds } from './phases/roles.ts';
import { foundWorld, spawn } from './phases/spawn.ts';
import { isFirmGround } from './terrain/footing.ts';
import { PLOT_SHIFT, PropKind, prop, propIn } from './terrain/props.ts';
import type { Rect } from './terrain/terrain.ts';
import { floorUnder } from './terrain/walls.ts';
import type { Creature } from './world/creatures.ts';
import { foundHerd, rangeOfHerd } from './world/herds.ts';
import type { Group } from './world/inputs.ts';
import { scaled } from './world/settings.ts';
import { NOBODY, NONE } from './world/table.ts';
import { Brain, Role, Weapon } from './world/words.ts';
import type { World } from './world/world.ts';

/** Herds of one species, strewn over an area. */
export interface Scatter {
  species: number;
  count: number;
  area: Rect;
}

export interface Population {
  groups: Group[];
  scatters: Scatter[];
}

/** Successive members a golden angle apart fill a disc evenly, with none overlapping. */
const GOLDEN_ANGLE = 25_033;
const SIDES = 16;
const TRIES = 200;
/** Scattered predators start between fed and a little past hungry, so that hunts are under way from the first minutes. */
const MAX_STARTING_HUNGER = 1250;

function isFreeSpot(world: World, x: number, z: number, radius: number, floor: number): boolean {
  const { terrain, settings } = world;
  const hasProp = propIn(terrain, x >> PLOT_SHIFT, z >> PLOT_SHIFT, false) !== PropKind.None;
  if (hasProp && lengthOf(prop.x - x, prop.z - z) < prop.radius + radius) return false;
  return floorUnder(terrain.walls, x, z, radius, FAR) === floor && isFirmGround(terrain, x, z, settings.maxGrade);
}

function raiseShelter({ shelters, totals }: World, x: number, z: number): void {
  const last = totals.shelters[0] - 1;
  if (shelters.x[last] === x && shelters.z[last] === z) return;
  shelters.x[totals.shelters[0]] = x;
  shelters.z[totals.shelters[0]++] = z;
}

function placeGroup(world: World, dice: Dice, group: Group): Creature[] {
  const { terrain, settings } = world;
  const radius = world.species.radius[group.species];
  const roomy = group.role === Role.Wild ? scaled(rangeOfHerd(world, group.count), settings.flockDepth) : 0;
  const spread = Math.max(group.spread ?? roomy, 0) || (group.hasHome ? 8 : 3) * radius * Math.sqrt(group.count);
  const floor = floorUnder(terrain.walls, group.x, group.z, 0, FAR);
  const turned = dice.below(TURN);
  const members: Creature[] = [];
  for (let place = 0; place < group.count; place++) {
    const angle = turned + place * GOLDEN_ANGLE;
    const distance = (spread * Math.sqrt(place / group.count)) | 0;
    let [x, z] = [0, 0];
    // One whose place is not free takes the same place on another side of the group.
    for (let swing = 0; swing < SIDES; swing++) {
      x = clamp(group.x + eastOf(angle + (swing * TURN) / SIDES, distance), radius, terrain.width - radius);
      z = clamp(group.z + southOf(angle + (swing * TURN) / SIDES, distance), radius, terrain.depth - radius);
      if (group.count === 1 || isFreeSpot(world, x, z, radius, floor)) break;
    }
    const heading = group.heading ?? (group.count === 1 ? 0 : dice.below(TURN));
    members.push(spawn(world, { ...group, x, z, heading }));
  }
  if (group.dead) for (const member of members) die(world, member, 'scenario', NOBODY);
  else if (goesInHerds(group.role)) foundHerd(world, members);
  if (group.hasHome) raiseShelter(world, group.homeX, group.homeZ);
  return members;
}

/** Firm at the point and at `range` all round it. */
function isClearing(world: World, x: number, z: number, range: number): boolean {
  if (world.terrain.walls.findAlong(x, z, x, z, range) > 0) return false;
  for (let angle = 0; angle < TURN; angle += TURN / 8) {
    if (!isFirmGround(world.terrain, x + eastOf(angle, range), z + southOf(angle, range), world.settings.maxGrade)) {
      return false;
    }
  }
  return isFirmGround(world.terrain, x, z, world.settings.maxGrade);
}

/** The ways in which scattered people live, each listed as often as it is met. */
const PEOPLES = [
  ...Array.from({ length: 3 }, () => ({ role: Role.Neutral, hasHome: true, least: 5, most: 9 })),
  ...Array.from({ length: 2 }, () => ({ role: Role.Neutral, hasHome: false, least: 2, most: 5 })),
  ...Array.from({ length: 2 }, () => ({ role: Role.Hostile, hasHome: false, least: 2, most: 5 })),
  ...Array.from({ length: 2 }, () => ({ role: Role.Thief, hasHome: false, least: 1, most: 1 })),
  { role: Role.Guard, hasHome: true, least: 2, most: 4 },
];

/** One pack in this many guards a lair. */
const PACKS_PER_LAIR = 25;

function pickCompany(world: World, dice: Dice, species: number): (typeof PEOPLES)[number] {
  const { brain, herdMin, herdMax } = world.species;
  if (brain[species] === Brain.ByRole) return PEOPLES[dice.below(PEOPLES.length)];
  const guardsLair = brain[species] === Brain.Predator && dice.below(PACKS_PER_LAIR) === 0;
  return { role: guardsLair ? Role.Guard : Role.Wild, hasHome: false, least: herdMin[species], most: herdMax[species] };
}

function scatterHerds(world: World, dice: Dice, { species, count, area }: Scatter): void {
  for (let left = count; left > 0; ) {
    const { role, hasHome, least, most } = pickCompany(world, dice, species);
    const size = Math.min(left, dice.between(least, most));
    const range = rangeOfHerd(world, size);
    const margin = Math.min(range + FOOT, (area.x1 - area.x0) >> 1, (area.z1 - area.z0) >> 1);
    let [x, z] = [0, 0];
    for (let attempt = 0; attempt < TRIES; attempt++) {
      x = dice.between(area.x0 + margin, area.x1 - margin);
      z = dice.between(area.z0 + margin, area.z1 - margin);
      if (isClearing(world, x, z, range)) break;
    }
    placeGroup(world, dice, {
      species,
      role,
      hasHome,
      band: NONE,
      owner: 0,
      altitude: 0,
      weapons: world.species.brain[species] === Brain.ByRole ? Weapon.Club | Weapon.Spear : Weapon.Hands,
      sneak: false,
      x,
      z,
      homeX: x,
      homeZ: z,
      health: WHOLE,
      fatigue: 0,
      hunger: Math.min(WHOLE, dice.below(MAX_STARTING_HUNGER)),
      still: false,
      heading: null,
      count: size,
      spread: null,
      dead: false,
    });
    left -= size;
  }
}

/** Fills a world whose land is made. Ids go in the order listed, so the scenario's own creatures get the lowest. */
export function populate(world: World, { groups, scatters }: Population): void {
  const dice = new Dice(mix(world.seedHash, 1));
  foundWorld(world);
  const placed = groups.map((group) => placeGroup(world, dice, group));
  // Nothing has been sorted yet, so a row is one less than its id.
  groups.forEach(({ owner, dead }, index) => {
    if (owner !== 0 && !dead) for (const me of placed[index]) world.creatures.owner[me] = owner - 1;
  });
  for (const scatter of scatters) scatterHerds(world, dice, scatter);
}
