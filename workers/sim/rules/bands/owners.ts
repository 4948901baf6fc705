import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { distanceTo, isInContact } from '../perception/distances.ts';
import { isAlive } from '../perception/sides.ts';
import { wakeToThink } from '../state/due.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Flag, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** An ally or a captive keeps the last known place of its owner in its entry of the routes table. */

function notePlaceOfOwner(world: World, me: Creature): void {
  const { x, z, owner, route } = world.creatures;
  world.routes.ownerX[route[me]] = x[owner[me]];
  world.routes.ownerZ[route[me]] = z[owner[me]];
}

/** Serial. */
export function setOwner(world: World, me: Creature, owner: Creature): void {
  world.creatures.owner[me] = owner;
  world.creatures.flags[me] |= Flag.Holds;
  wakeToThink(world, me);
  if (owner === NOBODY) return;
  world.creatures.ownerRole[me] = world.creatures.role[owner];
  notePlaceOfOwner(world, me);
}

/** A pet's owner may be hired, or come to the end of its pay. */
export function hasOwnerChangedSides(world: World, me: Creature): boolean {
  const { role, band, owner, ownerRole } = world.creatures;
  if (role[me] !== Role.Pet) return false;
  return band[owner[me]] !== band[me] || (band[me] === NONE && role[owner[me]] !== ownerRole[me]);
}

/** Part of `look`. */
export function checkOwner(world: World, me: Creature): void {
  const owner = world.creatures.owner[me];
  if (isInContact(world, me, owner) && isAlive(world, owner) && !hasOwnerChangedSides(world, me))
    notePlaceOfOwner(world, me);
  else addRequest(world, RequestKind.FindOwner, me);
}

/** Serial. An ally whose owner has died goes with the band's lead. A captive is left staked where it is. */
export function findOwner(world: World, me: Creature): void {
  const { owner, band, x, z, homeX, homeZ } = world.creatures;
  if (owner[me] === NOBODY) return;
  if (!isAlive(world, owner[me])) {
    owner[me] = band[me] === NONE ? NOBODY : world.bands.lead[band[me]];
    homeX[me] = x[me];
    homeZ[me] = z[me];
  }
  setOwner(world, me, owner[me]);
}

export function distanceToOwner(world: World, me: Creature): number {
  const route = world.creatures.route[me];
  return distanceTo(world, me, world.routes.ownerX[route], world.routes.ownerZ[route]);
}
