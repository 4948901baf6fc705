import { scaled } from '../../engine/math/units.ts';
import { claimEntry, releaseEntry } from '../../engine/tables/entries.ts';
import { NOBODY, NONE, resetRows } from '../../engine/tables/table.ts';
import type { Creature } from '../state/creatures.ts';
import { HERD_COLUMNS } from '../state/side-tables.ts';
import type { World } from '../state/world.ts';

/** How far the members of a herd of that size may stray: they need room in proportion to their number. */
export function rangeOfHerd(world: World, size: number): number {
  const { herdRange, largeHerd } = world.settings;
  return (herdRange * Math.sqrt(Math.max(1, size / largeHerd))) | 0;
}

function resize(world: World, herd: number, change: number): void {
  world.herds.size[herd] += change;
  world.herds.range[herd] = rangeOfHerd(world, world.herds.size[herd]);
}

/** `members` are of one species, and in id order. */
export function createHerd(world: World, members: Creature[]): number {
  const { creatures, herds } = world;
  const herd = claimEntry(herds.leader, world.totals.herds, world.totals.freeHerds);
  resetRows(HERD_COLUMNS, herds, herd, herd + 1);
  herds.leader[herd] = members[0];
  herds.course[herd] = world.species.direction[creatures.species[members[0]]];
  resize(world, herd, members.length);
  members.forEach((member, place) => {
    creatures.herd[member] = herd;
    creatures.nextInHerd[member] = members[place + 1] ?? NOBODY;
  });
  return herd;
}

/** The course belongs to the herd, so it outlives a leader. */
export function leaveHerd(world: World, me: Creature): void {
  const { nextInHerd } = world.creatures;
  const { leader } = world.herds;
  const herd = world.creatures.herd[me];
  if (herd === NONE) return;
  if (leader[herd] === me) leader[herd] = nextInHerd[me];
  else {
    let before = leader[herd];
    while (nextInHerd[before] !== me) before = nextInHerd[before];
    nextInHerd[before] = nextInHerd[me];
  }
  nextInHerd[me] = NOBODY;
  world.creatures.herd[me] = NONE;
  resize(world, herd, -1);
  if (leader[herd] === NOBODY) releaseEntry(leader, world.totals.freeHerds, herd);
}

/** In id order. */
export function membersOf(world: World, herd: number): Creature[] {
  const members: Creature[] = [];
  for (let me = world.herds.leader[herd]; me !== NOBODY; me = world.creatures.nextInHerd[me]) members.push(me);
  return members;
}

export function joinHerd(world: World, me: Creature, herd: number): void {
  const { id, nextInHerd } = world.creatures;
  const { leader } = world.herds;
  if (id[me] < id[leader[herd]]) {
    nextInHerd[me] = leader[herd];
    leader[herd] = me;
  } else {
    let before = leader[herd];
    while (nextInHerd[before] !== NOBODY && id[nextInHerd[before]] < id[me]) before = nextInHerd[before];
    nextInHerd[me] = nextInHerd[before];
    nextInHerd[before] = me;
  }
  world.creatures.herd[me] = herd;
  resize(world, herd, 1);
}

/** The most that stay together. */
export function herdLimitOf(world: World, species: number): number {
  return scaled(world.species.herdMax[species], world.settings.splitSize);
}
