import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { isAlive } from '../perception/sides.ts';
import { changeRole } from '../population/roles.ts';
import { sideOf } from '../state/lookup.ts';
import { Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { Outcome } from '../state/tables/order-codes.ts';
import type { World } from '../state/world.ts';
import { findOwner, hasOwnerChangedSides, setOwner } from './owners.ts';

/** Allies and captives go with a member, whoever won them over. */
export function ownerFor(world: World, me: Creature): Creature {
  return world.creatures.role[me] === Role.Member ? me : world.creatures.owner[me];
}

export function hasRoomForAlly(world: World, band: number): boolean {
  return (
    sideOf(world, band).filter((other) => world.creatures.role[other] !== Role.Member).length < world.settings.maxAllies
  );
}

export function enlist(world: World, me: Creature, other: Creature, role: Role): Outcome {
  const { band } = world.creatures;
  if (band[other] !== band[me] && !hasRoomForAlly(world, band[me])) return Outcome.NoRoom;
  changeRole(world, other, role, band[me], ownerFor(world, me));
  return Outcome.Finished;
}

/** Serial. A pet joins and leaves a band with its owner. One that is in no band goes wild when its owner dies. */
export function updateOwner(world: World, me: Creature): void {
  const { role, band, owner } = world.creatures;
  if (owner[me] === NOBODY) return;
  const isOwnerAlive = isAlive(world, owner[me]);
  if (isOwnerAlive && hasOwnerChangedSides(world, me)) changeRole(world, me, Role.Pet, band[owner[me]], owner[me]);
  else if (!isOwnerAlive && role[me] === Role.Pet && band[me] === NONE) changeRole(world, me, Role.Wild);
  else findOwner(world, me);
}

/** Allies who were left without an owner go with `member`. */
export function adoptStrays(world: World, member: Creature): void {
  const { role, owner, band } = world.creatures;
  for (const ally of world.directory.sideOf(band[member]))
    if (role[ally] !== Role.Member && owner[ally] === NOBODY) setOwner(world, ally, member);
}
