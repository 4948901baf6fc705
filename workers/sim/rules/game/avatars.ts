import { NOBODY } from '../../engine/tables/table.ts';
import { type Rejection, reject } from '../inputs/inputs.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
/** Avatars are bodies that a game places. No rule steers one, and everyone else deals with it by the ordinary rules. */

export const MAX_AVATARS = 10_000;

export function isAvatar(world: World, me: Creature): boolean {
  return world.creatures.role[me] === Role.Avatar;
}

/** The living avatars, by id. Each has an entry in the orders table, so this costs nothing for the rest of the world. */
export function avatarsOf(world: World): Map<number, Creature> {
  const { creature } = world.orders;
  const avatars = new Map<number, Creature>();
  for (let entry = 0; entry < world.totals.orders[0]; entry++) {
    const me = creature[entry];
    if (me !== NOBODY && isAvatar(world, me)) avatars.set(world.creatures.id[me], me);
  }
  return avatars;
}

/** Null if the world has room for so many more in that role. */
export function tooManyAvatars(world: World, role: Role, count: number): Rejection | null {
  if (role !== Role.Avatar || avatarsOf(world).size + count <= MAX_AVATARS) return null;
  return reject('too-many-avatars', `A world has at most ${MAX_AVATARS} living avatars.`);
}

/** A game need not move an avatar on every tick, so it counts as going on at its last pace for a moment. */
export function keepsPace(world: World, me: Creature): boolean {
  return world.tick - world.orders.movedAt[world.creatures.orders[me]] < world.settings.avatarPaceTime;
}
