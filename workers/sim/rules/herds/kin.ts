import { MILE, WHOLE } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isStraightWayOpen } from '../movement/ground.ts';
import { isCloser, spanBetween } from '../perception/distances.ts';
import { kindOf } from '../perception/kinds.ts';
import { flies, isSettled } from '../perception/sides.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';

/** How near the limit of its species the land round it is, in thousandths. Land beyond the world's edge does not count. */
export function crowdingOf(world: World, me: Creature): number {
  const { x, z, species, band } = world.creatures;
  const { width, depth } = world.terrain;
  const range = world.settings.kinRange;
  const count = findAround(world, x[me], z[me], range, kindOf(world, me));
  const rows = foundRows(world);
  let kin = 0;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (other !== me && species[other] === species[me] && band[other] === NONE) kin++;
  }
  const across = Math.min(width, x[me] + range) - Math.max(0, x[me] - range);
  const down = Math.min(depth, z[me] + range) - Math.max(0, z[me] - range);
  const room = ((across / MILE) * (down / MILE) * world.species.crowd[species[me]]) / WHOLE;
  return kin >= room ? WHOLE : ((kin * WHOLE) / room) | 0;
}

/** Whether two herds would do as one: of one species and way of life, and not too many together. */
export function canMerge(world: World, me: Creature, other: Creature): boolean {
  const { herd, species, role, brain } = world.creatures;
  const { size } = world.herds;
  return (
    herd[other] !== NONE &&
    herd[other] !== herd[me] &&
    species[other] === species[me] &&
    role[other] === role[me] &&
    brain[other] === brain[me] &&
    !isSettled(world, other) &&
    size[herd[me]] + size[herd[other]] <= world.species.herdMax[species[me]]
  );
}

export function canReach(world: World, me: Creature, other: Creature): boolean {
  return flies(world, me) || isStraightWayOpen(world, me, world.creatures.x[other], world.creatures.z[other], 0);
}

/** The closest leader whose herd this one's could join, if it can get there. */
export function findHerdToJoin(world: World, me: Creature): Creature {
  const { x, z, herd } = world.creatures;
  const count = findAround(world, x[me], z[me], world.settings.joinRange, kindOf(world, me));
  const rows = foundRows(world);
  let closest = NOBODY;
  let least = world.settings.joinRange;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (!canMerge(world, me, other) || world.herds.leader[herd[other]] !== other) continue;
    const distance = spanBetween(world, me, other);
    if (distance > least || (closest !== NOBODY && !isCloser(world, other, distance, closest, least))) continue;
    closest = other;
    least = distance;
  }
  return closest !== NOBODY && canReach(world, me, closest) ? closest : NOBODY;
}
