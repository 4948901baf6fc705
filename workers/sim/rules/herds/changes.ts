import { eastOf, QUARTER_TURN, southOf } from '../../engine/math/angles.ts';
import { WHOLE } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NONE } from '../../engine/tables/table.ts';
import { lifeTicks } from '../life/calendar.ts';
import { cropPasture } from '../life/forage.ts';
import { contactRangeOf } from '../perception/distances.ts';
import { kindOf } from '../perception/kinds.ts';
import { isAlive } from '../perception/sides.ts';
import { addRequest, type FiledRequest, RequestKind } from '../state/requests.ts';
import { Action } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { createHerd, joinHerd, leaveHerd, membersOf } from './herds.ts';
import { canMerge } from './kin.ts';

/** Herds graze, split and merge, as their leaders have requested. */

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
  if (world.herds.leader[world.creatures.herd[me]] !== me) splitOff(world, [me]);
}

/** Part of `live`. The leader reports how far to the right of its course each member that is near it stands. */
export function requestSplit(world: World, leader: Creature): void {
  const { x, z, herd } = world.creatures;
  const right = world.herds.course[herd[leader]] + QUARTER_TURN;
  const count = findAround(world, x[leader], z[leader], contactRangeOf(world.settings), kindOf(world, leader));
  const rows = foundRows(world);
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (other === leader || herd[other] !== herd[leader]) continue;
    addRequest(
      world,
      RequestKind.Split,
      leader,
      other,
      eastOf(right, x[other] - x[leader]) + southOf(right, z[other] - z[leader]),
    );
  }
}

/** The half on the far side of its course from the leader sets off to that side at once. */
function splitHerd(world: World, herd: number, reports: FiledRequest[]): void {
  const { id } = world.creatures;
  const side = reports.reduce((sum, { x }) => sum + x, 0) < 0 ? -1 : 1;
  const leaving = reports
    .sort((a, b) => side * (b.x - a.x) || id[a.subject] - id[b.subject])
    .slice(0, Math.min(world.herds.size[herd], reports.length + 1) >> 1)
    .map(({ subject }) => subject)
    .sort((a, b) => id[a] - id[b]);
  if (leaving.length === 0) return;
  world.herds.course[splitOff(world, leaving)] += side * QUARTER_TURN;
  world.creatures.grazePhase[leaving[0]] = Action.Migrate;
  world.creatures.grazeUntil[leaving[0]] = world.tick + 2 * world.settings.grazeMax;
}

export function splitHerds(world: World, requests: FiledRequest[]): void {
  const byHerd = new Map<number, FiledRequest[]>();
  for (const request of requests.filter(({ subject }) => isAlive(world, subject))) {
    const herd = world.creatures.herd[request.creature];
    if (!byHerd.get(herd)?.push(request)) byHerd.set(herd, [request]);
  }
  for (const [herd, reports] of byHerd) splitHerd(world, herd, reports);
}

/** Its herd joins that of `other`, unless an earlier request has changed either. */
export function mergeHerd(world: World, leader: Creature, other: Creature): void {
  const [herd, joined] = [world.creatures.herd[leader], world.creatures.herd[other]];
  if (world.herds.leader[herd] !== leader || joined === NONE || !canMerge(world, herd, joined)) return;
  for (const me of membersOf(world, herd)) {
    leaveHerd(world, me);
    joinHerd(world, me, joined);
  }
}
