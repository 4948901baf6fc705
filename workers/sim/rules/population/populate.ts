import { mix, Random } from '../../engine/math/random.ts';
import { FOOT, WHOLE } from '../../engine/math/units.ts';
import type { Rect } from '../../engine/terrain/rect.ts';
import { setOwner } from '../bands/owners.ts';
import { rangeOfHerd } from '../herds/herds.ts';
import type { Group } from '../inputs/inputs.ts';
import { grownAgeOf, isYoung, lifespanOf, setAge } from '../life/age.ts';
import { traitsOfSpecies } from '../perception/sides.ts';
import { Flag, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { isClearing, placeGroup, plainGroup } from './place.ts';
import { initializeWorld } from './spawn.ts';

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

const TRIES = 200;
/** Scattered predators start between fed and a little past hungry, so that hunts are under way from the first minutes. */
const MAX_STARTING_HUNGER = 1250;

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

function pickGroupKind(world: World, random: Random, species: number): (typeof PEOPLES)[number] {
  const { herdMin, herdMax } = world.species;
  if (traitsOfSpecies(world, species).isPerson) return PEOPLES[random.below(PEOPLES.length)];
  const guardsLair = traitsOfSpecies(world, species).eats === 'meat' && random.below(PACKS_PER_LAIR) === 0;
  return { role: guardsLair ? Role.Guard : Role.Wild, hasHome: false, least: herdMin[species], most: herdMax[species] };
}

/** As in a herd that has long been there: more young than old, and none young but under a grown leader. */
function spreadAges(world: World, random: Random, members: Creature[]): void {
  const { species, flags, hunger, parent, idHash } = world.creatures;
  let lastGrown = members[0];
  for (const me of members) {
    const least = me === members[0] ? grownAgeOf(world, species[me]) : 0;
    const lived = random.below(WHOLE) / WHOLE;
    setAge(world, me, Math.max(least, Math.floor((lifespanOf(world, me) * lived * (1 + lived)) / 2)));
    if (!isYoung(world, me)) {
      lastGrown = me;
      continue;
    }
    parent[me] = idHash[lastGrown];
    world.herds.weakest[world.creatures.herd[me]] = world.creatures.hitPoints[me];
    hunger[me] = 0;
    flags[me] &= ~Flag.Hunting;
  }
}

function scatterHerds(world: World, random: Random, { species, count, area }: Scatter): void {
  for (let left = count; left > 0; ) {
    const { role, hasHome, least, most } = pickGroupKind(world, random, species);
    const size = Math.min(left, random.between(least, most));
    const range = rangeOfHerd(world, size);
    const margin = Math.min(range + FOOT, (area.x1 - area.x0) >> 1, (area.z1 - area.z0) >> 1);
    let [x, z] = [0, 0];
    for (let attempt = 0; attempt < TRIES; attempt++) {
      x = random.between(area.x0 + margin, area.x1 - margin);
      z = random.between(area.z0 + margin, area.z1 - margin);
      if (isClearing(world, x, z, range)) break;
    }
    const hunger = Math.min(WHOLE, random.below(MAX_STARTING_HUNGER));
    const group = { ...plainGroup(world, species, x, z), role, hasHome, hunger, count: size };
    const members = placeGroup(world, random, group, 'start');
    if (world.plan.ecology) spreadAges(world, random, members);
    left -= size;
  }
}

/** Fills a world whose land is made. Ids go in the order listed, so the scenario's own creatures get the lowest. */
export function populate(world: World, { groups, scatters }: Population): void {
  const random = new Random(mix(world.seedHash, 1));
  initializeWorld(world);
  const placed = groups.map((group) => placeGroup(world, random, group, 'start'));
  // Nothing has been sorted yet, so a row is one less than its id.
  groups.forEach(({ owner, dead }, index) => {
    if (owner !== 0 && !dead) for (const me of placed[index]) setOwner(world, me, owner - 1);
  });
  for (const scatter of scatters) scatterHerds(world, random, scatter);
}
