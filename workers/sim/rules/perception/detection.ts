import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { Role, Sneak } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';
import { Kind } from './kinds.ts';
import { areAllies } from './sides.ts';
import { detects } from './sight.ts';

/** Whether `other` is no friend and has this creature for its target, or is tracking it. */
function isTargetedBy(world: World, me: Creature, other: Creature): boolean {
  const { target, enemy, role } = world.creatures;
  return (
    (target[other] === me || (role[other] === Role.Tracker && enemy[other] === me)) && !areAllies(world, me, other)
  );
}

function findObservers(world: World, me: Creature): number {
  return findAround(
    world,
    world.creatures.x[me],
    world.creatures.z[me],
    Math.max(world.settings.sightRange, world.settings.trackHoldRange),
    Kind.Living,
  );
}

/** An enemy can only have targeted an unexposed sneaker by detecting it, so being targeted is all that exposure needs. */
export function sneakStateOf(world: World, me: Creature): Sneak {
  const count = findObservers(world, me);
  const rows = foundRows(world);
  // One that has just shaken off its pursuers starts again as hidden.
  const wasExposed = world.creatures.sneak[me] === Sneak.Exposed;
  let state = Sneak.Hidden;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (isTargetedBy(world, me, other)) return Sneak.Exposed;
    if (state === Sneak.Hidden && !wasExposed && other !== me && detects(world, other, me)) state = Sneak.Noticed;
  }
  return state;
}

/** In id order. For answers and events, not for the compiled phases. */
function observersOf(world: World, me: Creature): Creature[] {
  const { id } = world.creatures;
  return [...foundRows(world).subarray(0, findObservers(world, me))].sort((a, b) => id[a] - id[b]);
}

export function detectorsOf(world: World, me: Creature): Creature[] {
  return observersOf(world, me).filter((other) => other !== me && detects(world, other, me));
}

/** Of the enemies who target it, the one with the lowest id. */
export function exposerOf(world: World, me: Creature): Creature {
  return observersOf(world, me).find((other) => isTargetedBy(world, me, other)) ?? NOBODY;
}
