import { MILE, WHOLE } from '../../engine/math/units.ts';
import { foundRows } from '../../engine/space/nearby.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { distanceTo } from '../perception/distances.ts';
import { flies } from '../perception/sides.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { findGroups, isCloserGroup } from './census.ts';

/** How near the limit of its species the land round it is, in thousandths. Land beyond the world's edge does not count. */
export function crowdingOf(world: World, me: Creature): number {
  const { x, z, species } = world.creatures;
  const { census } = world;
  const { width, depth } = world.terrain;
  const range = world.settings.kinRange;
  const count = findGroups(world, me, range);
  const groups = foundRows(world);
  // The census counts this one too.
  let kin = -1;
  for (let index = 0; index < count; index++) {
    const group = groups[index];
    if (census.species[group] === species[me] && census.herd[group] !== NONE) kin += census.size[group];
  }
  const across = Math.min(width, x[me] + range) - Math.max(0, x[me] - range);
  const down = Math.min(depth, z[me] + range) - Math.max(0, z[me] - range);
  const room = ((across / MILE) * (down / MILE) * world.species.crowd[species[me]]) / WHOLE;
  return Math.max(0, kin) >= room ? WHOLE : ((Math.max(0, kin) * WHOLE) / room) | 0;
}

/** Whether two herds would do as one: of one species and way of life, and not too many together. */
export function canMerge(world: World, herd: number, other: number): boolean {
  const { size, species, role, isOpen } = world.herds;
  return (
    other !== herd &&
    species[other] === species[herd] &&
    role[other] === role[herd] &&
    isOpen[other] === 1 &&
    size[herd] + size[other] <= world.species.herdMax[species[herd]]
  );
}

export function canReachHerd(world: World, me: Creature, herd: number): boolean {
  return flies(world, me) || isStraightWayOpen(world, me, world.herds.x[herd], world.herds.z[herd], 0);
}

export function distanceToHerd(world: World, me: Creature, herd: number): number {
  return distanceTo(world, me, world.herds.x[herd], world.herds.z[herd]);
}

/** The leader of the closest herd that this one's could join, if it can get there. */
export function findHerdToJoin(world: World, me: Creature): Creature {
  const { census, herds } = world;
  const count = findGroups(world, me, world.settings.joinRange);
  const groups = foundRows(world);
  let closest = NONE;
  let least = world.settings.joinRange + 1;
  for (let index = 0; index < count; index++) {
    const group = groups[index];
    const other = census.herd[group];
    if (other === NONE || herds.id[other] !== census.id[group] || herds.leader[other] === NOBODY) continue;
    const distance = distanceToHerd(world, me, other);
    if (!canMerge(world, world.creatures.herd[me], other) || !isCloserGroup(world, group, distance, closest, least))
      continue;
    closest = group;
    least = distance;
  }
  return closest !== NONE && canReachHerd(world, me, census.herd[closest])
    ? herds.leader[census.herd[closest]]
    : NOBODY;
}
