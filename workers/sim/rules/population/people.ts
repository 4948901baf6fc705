import { WHOLE } from '../../engine/math/units.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isYoung } from '../life/age.ts';
import { isPerson, traitsOfSpecies } from '../perception/sides.ts';
import { Flag, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { WAYS_OF_LIFE, WayOfLife } from '../state/tables/life-tables.ts';
import type { World } from '../state/world.ts';
import { changeRole } from './roles.ts';
import { addShelter } from './shelters.ts';

/** People are one species in several roles. Left to themselves, those who live safest would crowd out the rest. */

/** A place in WAYS_OF_LIFE, or NONE for animals. */
function wayOfLife(world: World, herd: number): number {
  const { species, role, isOpen } = world.herds;
  if (!traitsOfSpecies(world, species[herd]).isPerson) return NONE;
  switch (role[herd]) {
    case Role.Neutral:
      return isOpen[herd] === 1 ? WayOfLife.Wanderer : WayOfLife.Villager;
    case Role.Hostile:
      return WayOfLife.Raider;
    case Role.Thief:
      return WayOfLife.Thief;
    default:
      return WayOfLife.Guard;
  }
}

/** Serial. */
export function countPeople(world: World): void {
  const { start, living } = world.people;
  living.fill(0);
  for (let herd = 0; herd < world.totals.herds[0]; herd++) {
    const way = world.herds.leader[herd] === NOBODY ? NONE : wayOfLife(world, herd);
    if (way !== NONE) living[way] += world.herds.size[herd];
  }
  if (start.every((count) => count === 0)) start.set(living);
}

/** How many would live in that way if each had kept its starting share. */
function dueOf(world: World, way: number): number {
  const { start, living } = world.people;
  let allAtStart = 0;
  let allLiving = 0;
  for (let other = 0; other < WAYS_OF_LIFE.length; other++) {
    allAtStart += start[other];
    allLiving += start[other] === 0 ? 0 : living[other];
  }
  return start[way] === 0 ? 0 : (start[way] * allLiving) / allAtStart;
}

/**
 * The crowding that a parent in that herd goes by. People whose way of life has lost ground feel none, and those whose
 * way has gained too much have no room at all.
 */
export function crowdingForRole(world: World, herd: number, crowding: number): number {
  const { start, living } = world.people;
  const way = wayOfLife(world, herd);
  if (way === NONE || start[way] === 0) return crowding;
  const due = dueOf(world, way);
  const slack = world.settings.roleSlack / WHOLE;
  if (living[way] * slack < due) return 0;
  return living[way] >= Math.max(start[way], due * slack) ? WHOLE : crowding;
}

/** None of these leaves the one who changes among enemies. */
const CHANGES = [
  { from: WayOfLife.Wanderer, to: WayOfLife.Villager },
  { from: WayOfLife.Villager, to: WayOfLife.Wanderer },
  { from: WayOfLife.Thief, to: WayOfLife.Wanderer },
  { from: WayOfLife.Thief, to: WayOfLife.Raider },
  { from: WayOfLife.Guard, to: WayOfLife.Raider },
  { from: WayOfLife.Raider, to: WayOfLife.Guard },
  { from: WayOfLife.Villager, to: WayOfLife.Thief },
  { from: WayOfLife.Wanderer, to: WayOfLife.Thief },
  { from: WayOfLife.Raider, to: WayOfLife.Thief },
];

/** A way of life that has dwindled, for a grown person who was born in the world to one that can spare it. Else NONE. */
export function wayToTakeUp(world: World, me: Creature): number {
  const { herd, generation, threat } = world.creatures;
  const { living } = world.people;
  if (!isPerson(world, me) || herd[me] === NONE || generation[me] === 0 || isYoung(world, me) || threat[me] !== NOBODY)
    return NONE;
  const way = wayOfLife(world, herd[me]);
  if (living[way] < 2) return NONE;
  const spare = (living[way] - 1) / Math.max(1, dueOf(world, way));
  const low = world.settings.lowRoleShare / WHOLE;
  for (const change of CHANGES)
    if (change.from === way && spare > low && living[change.to] < low * dueOf(world, change.to)) return change.to;
  return NONE;
}

const ROLE_OF_WAY = [Role.Neutral, Role.Neutral, Role.Hostile, Role.Thief, Role.Guard];

/** Serial. A new villager or guard settles where it stands. The counts change at once, so that no more follow than are needed. */
export function changeWayOfLife(world: World, me: Creature): void {
  const { x, z, homeX, homeZ, flags, herd } = world.creatures;
  const way = wayToTakeUp(world, me);
  if (way === NONE) return;
  world.people.living[wayOfLife(world, herd[me])]--;
  world.people.living[way]++;
  const settles = way === WayOfLife.Villager || way === WayOfLife.Guard;
  flags[me] = settles ? flags[me] | Flag.HasHome : flags[me] & ~Flag.HasHome;
  [homeX[me], homeZ[me]] = [x[me], z[me]];
  if (settles) addShelter(world, x[me], z[me]);
  changeRole(world, me, ROLE_OF_WAY[way]);
}
