import { FAR, scaled, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { deepFrozen } from '../../engine/tables/codes.ts';
import { claimEntry, releaseEntry } from '../../engine/tables/entries.ts';
import { NOBODY, NONE, resetRows } from '../../engine/tables/table.ts';
import { hasFlag, isSettled, traitsOf } from '../perception/sides.ts';
import { wake } from '../state/due.ts';
import type { SharedWork } from '../state/phase.ts';
import { Action, Flag, Posture } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { HERD_COLUMNS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
import { courseOf } from './course.ts';

/** How far the members of a herd of that size may stray: they need room in proportion to their number. */
export function rangeOfHerd(world: World, size: number): number {
  const { herdRange, largeHerd } = world.settings;
  return (herdRange * Math.sqrt(Math.max(1, size / largeHerd))) | 0;
}

function resize(world: World, herd: number, change: number): void {
  world.herds.size[herd] += change;
  world.herds.range[herd] = rangeOfHerd(world, world.herds.size[herd]);
}

/** All that `publishHerd` reads of a leader's row. */
export const PUBLISHED_COLUMNS = ['x', 'z', 'action', 'posture', 'flags', 'homeX', 'homeZ'] as const;

/** What the rest of the herd, and the census, know of the leader. */
function publishHerd(world: World, herd: number): void {
  const { herds, creatures } = world;
  const leader = herds.leader[herd];
  herds.x[herd] = creatures.x[leader];
  herds.z[herd] = creatures.z[leader];
  herds.heading[herd] = courseOf(world, herd);
  herds.onTheMove[herd] = creatures.action[leader] === Action.Migrate ? 1 : 0;
  herds.isAloft[herd] = creatures.posture[leader] === Posture.Airborne ? 1 : 0;
  if (herds.isOpen[herd] === 1) return;
  herds.hasHome[herd] = hasFlag(world, leader, Flag.HasHome) ? 1 : 0;
  herds.homeX[herd] = creatures.homeX[leader];
  herds.homeZ[herd] = creatures.homeZ[leader];
}

const HERDS_PER_JOB = 4096;

function publishSomeHerds(world: World, job: number): void {
  const { beat, leader } = world.herds;
  const now = world.tick % TICKS_PER_SECOND;
  const end = Math.min(world.totals.herds[0], (job + 1) * HERDS_PER_JOB);
  for (let herd = job * HERDS_PER_JOB; herd < end; herd++)
    if (beat[herd] === now && leader[herd] !== NOBODY) publishHerd(world, herd);
}

/** Each on its beat. A herd's record comes from its leader alone, so the order does not matter. */
export const publishHerds: SharedWork = deepFrozen({
  name: 'publishHerds',
  isCompiled: true,
  count: (world) => Math.ceil(world.totals.herds[0] / HERDS_PER_JOB),
  run: publishSomeHerds,
});

/** Gives a herd its id and its record, from its members. */
export function describeHerd(world: World, herd: number): void {
  const { creatures, herds } = world;
  const leader = herds.leader[herd];
  herds.id[herd] = ++world.totals.lastHerd[0];
  herds.beat[herd] = herds.id[herd] % TICKS_PER_SECOND;
  herds.species[herd] = creatures.species[leader];
  herds.role[herd] = creatures.role[leader];
  herds.isOpen[herd] = isSettled(world, leader) || traitsOf(world, leader).isStill ? 0 : 1;
  herds.weakest[herd] = FAR;
  for (const me of membersOf(world, herd)) {
    creatures.beat[me] = herds.beat[herd];
    wake(world, me);
    herds.weakest[herd] = Math.min(herds.weakest[herd], creatures.hitPoints[me]);
  }
  publishHerd(world, herd);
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
  describeHerd(world, herd);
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
  world.creatures.beat[me] = world.herds.beat[herd];
  wake(world, me);
  resize(world, herd, 1);
}

/** The most that stay together. */
export function herdLimitOf(world: World, species: number): number {
  return scaled(world.species.herdMax[species], world.settings.splitSize);
}

/** The leaders of the herds that are published on that tick. A shard has negative ones for those that it does not hold. */
export function leadersOnBeat({ herds: { beat, leader }, totals }: World, tick: number): Creature[] {
  const [now, count] = [tick % TICKS_PER_SECOND, totals.herds[0]];
  const leaders: Creature[] = [];
  for (let herd = 0; herd < count; herd++) if (beat[herd] === now && leader[herd] >= 0) leaders.push(leader[herd]);
  return leaders;
}
