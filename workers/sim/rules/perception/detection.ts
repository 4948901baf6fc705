import { findAround, foundRows } from '../../engine/space/nearby.ts';
import { NOBODY } from '../../engine/tables/table.ts';
import { Role, Sneak } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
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
export function updateSneakState(world: World, me: Creature): void {
  const { id, sneak, orders } = world.creatures;
  const count = findObservers(world, me);
  const rows = foundRows(world);
  // One that has just shaken off its pursuers starts again as hidden.
  const wasExposed = sneak[me] === Sneak.Exposed;
  let exposer = NOBODY;
  let isNoticed = false;
  for (let index = 0; index < count; index++) {
    const other = rows[index];
    if (isTargetedBy(world, me, other) && (exposer === NOBODY || id[other] < id[exposer])) exposer = other;
    isNoticed ||= !wasExposed && other !== me && detects(world, other, me);
  }
  sneak[me] = exposer !== NOBODY ? Sneak.Exposed : isNoticed ? Sneak.Noticed : Sneak.Hidden;
  if (exposer !== NOBODY) world.orders.exposedBy[orders[me]] = id[exposer];
}

/** In id order. For answers, not for the compiled phases. */
export function detectorsOf(world: World, me: Creature): Creature[] {
  const { id } = world.creatures;
  const observers = [...foundRows(world).subarray(0, findObservers(world, me))].sort((a, b) => id[a] - id[b]);
  return observers.filter((other) => other !== me && detects(world, other, me));
}
