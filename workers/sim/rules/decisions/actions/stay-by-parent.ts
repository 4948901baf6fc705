import { eastOf, southOf } from '../../../engine/math/angles.ts';
import { scaled } from '../../../engine/math/units.ts';
import { findAround, foundRows } from '../../../engine/space/nearby.ts';
import { NOBODY } from '../../../engine/tables/table.ts';
import { contactRangeOf, gapBetween } from '../../perception/distances.ts';
import { kindOf } from '../../perception/kinds.ts';
import { isWayOpenTo } from '../../perception/reach.ts';
import { flies, hasFlag } from '../../perception/sides.ts';
import { Action, Flag, Rule } from '../../state/tables/codes.ts';
import type { Creature } from '../../state/tables/creatures.ts';
import type { World } from '../../state/world.ts';
import { isTired } from '../conditions/hunger.ts';
import { asked } from '../why.ts';
import { intend, stand } from './intend.ts';
import { stroll, strollAlong } from './stroll.ts';

function findParentWithin(world: World, me: Creature, range: number): Creature {
  const { x, z, parent, idHash, herd } = world.creatures;
  const count = findAround(world, x[me], z[me], range, kindOf(world, me));
  const rows = foundRows(world);
  for (let index = 0; index < count; index++)
    if (idHash[rows[index]] === parent[me] && herd[rows[index]] === herd[me]) return rows[index];
  return NOBODY;
}

/** NOBODY if that has died, left the herd, or is too far off. The herd then brings them together, if anything does. */
export function findParent(world: World, me: Creature): Creature {
  if (world.creatures.parent[me] === 0) return NOBODY;
  const parent = findParentWithin(world, me, Math.min(world.settings.herdRange, contactRangeOf(world.settings)));
  return parent !== NOBODY && isWayOpenTo(world, me, parent) ? parent : NOBODY;
}

/** It walks abreast of a parent that is moving, and otherwise comes up to it and stands. */
export function stayBy(world: World, me: Creature, parent: Creature): Action {
  const { x, z, heading, pace, action, grazePhase } = world.creatures;
  const { calfRange, hysteresis } = world.settings;
  asked(Rule.Tired, isTired(world, me));
  grazePhase[me] = Action.Stand;
  const gap = gapBetween(world, me, parent);
  const isNear = gap <= (action[me] === Action.Flock ? calfRange : scaled(calfRange, hysteresis));
  if (pace[parent] > 0 && (gap <= 2 * calfRange || flies(world, me))) strollAlong(world, me, heading[parent]);
  else {
    // It heads the parent off, since it walks no faster.
    const lead = pace[parent] > 0 ? 2 * gap : 0;
    const dx = x[parent] + eastOf(heading[parent], lead) - x[me];
    const dz = z[parent] + southOf(heading[parent], lead) - z[me];
    if (isNear || hasFlag(world, me, Flag.Balked) || !stroll(world, me, dx, dz)) return stand(world, me, Rule.Graze);
  }
  return intend(world, me, Rule.Graze, Action.Flock, NOBODY);
}
