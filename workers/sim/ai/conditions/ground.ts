import { lengthOf } from '../../math/units.ts';
import { distanceBetween } from '../../space/measures.ts';
import type { Creature } from '../../world/creatures.ts';
import { NOBODY } from '../../world/table.ts';
import { Rule } from '../../world/words.ts';
import type { World } from '../../world/world.ts';
import { mustFleeOn, wasActingOn, widened } from './thresholds.ts';

export function hasTargetWithin(world: World, me: Creature, range: number): boolean {
  const target = world.creatures.target[me];
  return target !== NOBODY && distanceBetween(world, me, target) <= widened(world, me, Rule.Target, range);
}

export function isTooClose(world: World, me: Creature): boolean {
  const safeDistance = world.species.safeDistance[world.creatures.species[me]];
  return mustFleeOn(world, me, Rule.Target) || hasTargetWithin(world, me, safeDistance);
}

function distanceFromHome(world: World, me: Creature, other: Creature): number {
  const { x, z, homeX, homeZ } = world.creatures;
  return lengthOf(x[other] - homeX[me], z[other] - homeZ[me]);
}

export function hasIntruder(world: World, me: Creature): boolean {
  const target = world.creatures.target[me];
  const range = widened(world, me, Rule.Target, world.settings.guardRange);
  return target !== NOBODY && distanceFromHome(world, me, target) <= range;
}

/** Having left its ground it goes right back to the post, unless it finds an intruder once well inside. */
export function isAwayFromPost(world: World, me: Creature): boolean {
  const { guardRange, returnRange } = world.settings;
  const distance = distanceFromHome(world, me, me);
  if (!wasActingOn(world, me, Rule.Post)) return distance > guardRange;
  return distance > (hasIntruder(world, me) ? guardRange - returnRange : returnRange);
}
