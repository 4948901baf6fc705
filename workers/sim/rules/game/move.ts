import { TURN } from '../../engine/math/angles.ts';
import { clamp, lengthOf } from '../../engine/math/units.ts';
import { moveBody } from '../edits/move-body.ts';
import type { MoveInput, Verdict } from '../inputs/inputs.ts';
import { SLACK } from '../movement/steering.ts';
import { Sneak } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { unpackMoves } from './move-packing.ts';

/** Serial. Puts avatars where their game says. The host has checked the moves, and nobody waits for the verdict. */

/** A jump counts as the longest step, since the phases' ranges allow for no more. */
function notePace(world: World, me: Creature, distance: number): void {
  const { pace, orders } = world.creatures;
  const { movedAt } = world.orders;
  const ticks = clamp(world.tick - movedAt[orders[me]], 1, world.settings.avatarPaceTime);
  pace[me] = Math.min(Math.ceil(distance / ticks), world.totals.fastestStep[0] - SLACK);
  movedAt[orders[me]] = world.tick;
}

export function moveAvatars(world: World, input: MoveInput): Verdict {
  const { x, z, heading, aim, sneak } = world.creatures;
  const { width, depth } = world.terrain;
  const avatars = world.directory.avatars();
  for (const move of unpackMoves(input)) {
    const me = avatars.get(move.id);
    if (me === undefined) continue;
    moveBody(world, me, clamp(x[me] + move.east, 0, width - 1), clamp(z[me] + move.south, 0, depth - 1));
    heading[me] = aim[me] = (heading[me] + move.turn) & (TURN - 1);
    notePace(world, me, lengthOf(move.east, move.south));
    if (move.sneak !== undefined) sneak[me] = move.sneak ? sneak[me] || Sneak.Hidden : Sneak.Off;
  }
  return { status: 'accepted', order: 0, creatures: [] };
}
