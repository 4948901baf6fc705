import { FAR, FOOT } from '../../engine/math/units.ts';
import { cellAt, updateInIndex } from '../../engine/space/cell-index.ts';
import { NEVER, NOBODY } from '../../engine/tables/table.ts';
import { floorUnder } from '../../engine/terrain/walls.ts';
import { stand } from '../decisions/actions/intend.ts';
import { forgetBounds } from '../movement/coasting.ts';
import { resetBoundsAround } from '../movement/neighbours.ts';
import { contactRangeOf, distanceTo, gapBetween, radiusOf } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { wakeWatchersOf } from '../perception/watching.ts';
import { dropRoute } from '../routing/route.ts';
import { wake } from '../state/due.ts';
import { Flag, Posture } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Serial. Puts a body somewhere else, and tells all that relied on its going a step at a time. */

/** A move of more than this ends the blows and the route that were under way. */
const LONG_JUMP = 40 * FOOT;

/** It drops what it had decided to do in this tick, and decides again at the tick's end. */
export function breakOff(world: World, me: Creature): void {
  const { striking, strikeAt, rule } = world.creatures;
  if (striking[me] !== NOBODY) [striking[me], strikeAt[me]] = [NOBODY, NEVER];
  stand(world, me, rule[me]);
  wake(world, me);
}

function leaveScene(world: World, me: Creature): void {
  const { x, z, quarry, striking } = world.creatures;
  for (const other of world.directory.around(x[me], z[me], contactRangeOf(world.settings) + LONG_JUMP, Kind.Living))
    if (other === me || quarry[other] === me || striking[other] === me) breakOff(world, other);
  resetBoundsAround(world, me);
  dropRoute(world, me);
}

/** One in the air stays there. Anyone else stands on the ground, or on top of the wall that is at the point. */
function land(world: World, me: Creature): void {
  const { x, z, lift, posture, climb, flags } = world.creatures;
  const floor = floorUnder(world.terrain.walls, x[me], z[me], 0, FAR);
  if (posture[me] === Posture.Airborne) lift[me] = Math.max(lift[me], floor);
  else [lift[me], posture[me], climb[me]] = [floor, Posture.OnFoot, 0];
  flags[me] &= ~Flag.Falling;
}

/** Either of two who overlap may be one that never moves, so both are told to ease apart. */
function noteOverlaps(world: World, me: Creature): void {
  const { x, z, flags, overlappedAt } = world.creatures;
  const range = radiusOf(world, me) + world.totals.widestRadius[0];
  for (const other of world.directory.around(x[me], z[me], range, Kind.Body)) {
    if (other === me || gapBetween(world, me, other) >= 0) continue;
    for (const one of [me, other]) [flags[one], overlappedAt[one]] = [flags[one] | Flag.Crowded, world.tick];
  }
}

/** Moves a creature or a carcass to a point inside the world, at any distance. Its heading and pace stay as they are. */
export function moveBody(world: World, me: Creature, toX: number, toZ: number): void {
  const { x, z } = world.creatures;
  wakeWatchersOf(world, me);
  if (distanceTo(world, me, toX, toZ) > LONG_JUMP) leaveScene(world, me);
  [x[me], z[me]] = [toX, toZ];
  if (cellAt(world, toX, toZ) !== world.listing.cell[me]) updateInIndex(world, me, world.listing.kind[me]);
  land(world, me);
  forgetBounds(world, me);
  wake(world, me);
  if ((world.listing.kind[me] & Kind.Body) === 0) return;
  resetBoundsAround(world, me);
  noteOverlaps(world, me);
}
