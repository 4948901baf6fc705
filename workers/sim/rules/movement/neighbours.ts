/**
 * Two safe bounds spare a mover most searches for bodies. `bodyRoom` is no more than the gap to the nearest one, so
 * while it lasts there is nothing to look at. `bodyRoom + roomBeyond` is no more than the gap to any body but the few
 * that were nearest at the last search, so while that lasts only those few are looked at.
 */

import { FOOT } from '../../engine/math/units.ts';
import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { gapBetween, radiusOf } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { wakeToMove } from '../state/due.ts';
import { type Creature, NEIGHBOURS } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** The most room that either bound ever claims. */
export const MAX_BODY_ROOM = 40 * FOOT;
const ROW_LIMIT = 1 << 30;

/** For when bodies change their size. */
export function forgetAllNeighbours(world: World): void {
  world.creatures.bodyRoom.fill(0, 0, world.totals.rows[0]);
  world.listing.roomBeyond.fill(0, 0, world.totals.rows[0]);
  world.creatures.moveIn.fill(0, 0, world.totals.rows[0]);
}

/** For a body that has appeared from nowhere, of which the bounds of those round it know nothing. */
export function resetBoundsAround(world: World, me: Creature): void {
  const count = searchBodies(world, me, MAX_BODY_ROOM);
  const rows = foundRows(world);
  for (let index = 0; index < count; index++) {
    world.creatures.bodyRoom[rows[index]] = 0;
    world.listing.roomBeyond[rows[index]] = 0;
    wakeToMove(world, rows[index]);
  }
}

/** It goes below zero, to keep count for the second bound, but not so far as to overflow. */
export function useRoom(world: World, me: Creature, used: number): void {
  world.creatures.bodyRoom[me] = Math.max(-MAX_BODY_ROOM, world.creatures.bodyRoom[me] - used);
}

function searchBodies(world: World, me: Creature, gap: number): number {
  const { x, z } = world.creatures;
  return findAround(world, x[me], z[me], gap + radiusOf(world, me) + world.totals.widestRadius[0], Kind.Body);
}

function recallNeighbours(world: World, me: Creature): number {
  const { kind } = world.listing;
  const known = world.neighbours.rows;
  const rows = foundRows(world);
  let count = 0;
  for (let slot = me * NEIGHBOURS; slot < (me + 1) * NEIGHBOURS && known[slot] !== me; slot++) {
    if ((kind[known[slot]] & Kind.Body) !== 0) rows[count++] = known[slot];
  }
  return count;
}

function knowsAllWithin(world: World, me: Creature, gap: number): boolean {
  return world.creatures.bodyRoom[me] + world.listing.roomBeyond[me] > gap;
}

/** Finds at least the bodies within `gap` of this one, and perhaps itself. See `foundRows`. */
export function findBodies(world: World, me: Creature, gap: number): number {
  return knowsAllWithin(world, me, gap) ? recallNeighbours(world, me) : searchBodies(world, me, gap);
}

/** Keeps the four nearest, in order, and returns the gap to the next. Its own row marks an empty slot. */
function learnNeighbours(world: World, me: Creature, count: number): number {
  const rows = foundRows(world);
  // A key is a gap and then a row. They are sorted without branches, which could not be predicted.
  let first = MAX_BODY_ROOM * ROW_LIMIT + me;
  let second = first;
  let third = first;
  let fourth = first;
  let next = first;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    const gap = Math.max(0, gapBetween(world, me, other)) + (other === me ? MAX_BODY_ROOM : 0);
    const key = (gap >= MAX_BODY_ROOM ? 2 * MAX_BODY_ROOM : gap) * ROW_LIMIT + other;
    next = Math.min(next, Math.max(fourth, key));
    fourth = Math.min(fourth, Math.max(third, key));
    third = Math.min(third, Math.max(second, key));
    second = Math.min(second, Math.max(first, key));
    first = Math.min(first, key);
  }
  const known = world.neighbours.rows;
  known[me * NEIGHBOURS] = first & (ROW_LIMIT - 1);
  known[me * NEIGHBOURS + 1] = second & (ROW_LIMIT - 1);
  known[me * NEIGHBOURS + 2] = third & (ROW_LIMIT - 1);
  known[me * NEIGHBOURS + 3] = fourth & (ROW_LIMIT - 1);
  return (next / ROW_LIMIT) | 0;
}

/** As `findBodies`, and renews the second bound if it has run out. The caller then reports the nearest gap. */
export function surveyBodies(world: World, me: Creature, gap: number): number {
  if (knowsAllWithin(world, me, gap)) return recallNeighbours(world, me);
  const count = searchBodies(world, me, Math.max(gap, MAX_BODY_ROOM));
  world.creatures.bodyRoom[me] = 0;
  world.listing.roomBeyond[me] = learnNeighbours(world, me, count);
  return knowsAllWithin(world, me, gap) ? recallNeighbours(world, me) : count;
}

/** Renews the first bound. */
export function noteNearestGap(world: World, me: Creature, gap: number): void {
  const { bodyRoom } = world.creatures;
  const { roomBeyond } = world.listing;
  const roomToRest = bodyRoom[me] + roomBeyond[me];
  bodyRoom[me] = Math.max(0, Math.min(gap, roomToRest));
  roomBeyond[me] = roomToRest - bodyRoom[me];
}
