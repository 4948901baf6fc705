/** Serial. Herds graze, split and merge. */

import { eastOf, QUARTER_TURN, southOf } from '../../engine/math/angles.ts';
import { WHOLE } from '../../engine/math/units.ts';
import { lifeTicks } from '../life/calendar.ts';
import { cropPasture } from '../life/forage.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';
import { createHerd, joinHerd, leaveHerd, membersOf } from './herds.ts';
import { canMerge } from './kin.ts';

export function grazeHerd(world: World, leader: Creature): void {
  const { x, z, herd, species } = world.creatures;
  const { appetite, hungryAfter } = world.species;
  const each = (appetite[species[leader]] * lifeTicks(world)) / hungryAfter[species[leader]];
  const wanted = Math.ceil(each * world.herds.size[herd[leader]]);
  world.herds.fed[herd[leader]] = Math.floor((WHOLE * cropPasture(world, x[leader], z[leader], wanted)) / wanted);
}

/** The new herd has grazed, and turned for the season, as the old one has. */
function splitOff(world: World, members: Creature[]): number {
  const { fed, isWintering, turnedBack, course } = world.herds;
  const old = world.creatures.herd[members[0]];
  const carried = [fed, isWintering, turnedBack, course].map((column) => [column, column[old]] as const);
  for (const me of members) leaveHerd(world, me);
  const herd = createHerd(world, members);
  for (const [column, value] of carried) column[herd] = value;
  return herd;
}

export function stray(world: World, me: Creature): void {
  splitOff(world, [me]);
}

/** The half on the far side of its course from the leader goes off to that side. */
export function splitHerd(world: World, leader: Creature): void {
  const { x, z, id, herd } = world.creatures;
  const members = membersOf(world, herd[leader]);
  if (members.length < 2) return;
  const right = world.herds.course[herd[leader]] + QUARTER_TURN;
  const offsetOf = (me: Creature) => eastOf(right, x[me] - x[leader]) + southOf(right, z[me] - z[leader]);
  const side = members.reduce((sum, me) => sum + offsetOf(me), 0) < 0 ? -1 : 1;
  const leaving = members
    .filter((me) => me !== leader)
    .sort((a, b) => side * (offsetOf(b) - offsetOf(a)) || id[a] - id[b])
    .slice(0, members.length >> 1)
    .sort((a, b) => id[a] - id[b]);
  world.herds.course[splitOff(world, leaving)] += side * QUARTER_TURN;
}

export function mergeHerd(world: World, leader: Creature): void {
  const { herd } = world.creatures;
  const other = world.herds.joins[herd[leader]];
  // An earlier merge of this tick may have changed either.
  if (world.herds.leader[herd[leader]] !== leader || !canMerge(world, leader, other)) return;
  for (const me of membersOf(world, herd[leader])) {
    leaveHerd(world, me);
    joinHerd(world, me, herd[other]);
  }
}
