import { updateInIndex } from '../../engine/space/cell-index.ts';
import { NEVER, NOBODY, NONE } from '../../engine/tables/table.ts';
import { nameOfBand } from '../bands/bands.ts';
import { claimOrderEntry, releaseOrderEntry } from '../bands/order-entries.ts';
import { endAllOrders } from '../bands/order-status.ts';
import { setOwner } from '../bands/owners.ts';
import { stand } from '../decisions/actions/intend.ts';
import { createHerd, leaveHerd } from '../herds/herds.ts';
import { kindOf } from '../perception/kinds.ts';
import { wakeWatchersOf } from '../perception/watching.ts';
import { claimRoute, releaseRoute } from '../routing/entries.ts';
import { lookNow, wakeToMove } from '../state/due.ts';
import { eventAbout, membersOfBand } from '../state/lookup.ts';
import { Action, Flag, ROLE_NAMES, Role, Sneak } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { IN_MIND } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Serial. Gives a creature a role, with the brain and the places in side tables that go with it. */

const OF_THE_BODY =
  Flag.Resting |
  Flag.Winded |
  Flag.Tired |
  Flag.GaveUp |
  Flag.Crowded |
  Flag.Falling |
  Flag.Flies |
  Flag.HasHome |
  Flag.Young;

export function goesInHerds(role: Role): boolean {
  return (
    role === Role.Wild || role === Role.Neutral || role === Role.Hostile || role === Role.Thief || role === Role.Guard
  );
}

export function isAllyRole(role: Role): boolean {
  return role === Role.Companion || role === Role.Warrior || role === Role.Pet;
}

export function mayOwn(ownerRole: Role, role: Role): boolean {
  return ownerRole === Role.Member || (role === Role.Pet && (ownerRole === Role.Neutral || ownerRole === Role.Hostile));
}

function joinBand(world: World, me: Creature, band: number): void {
  const { creatures } = world;
  claimOrderEntry(world, me);
  creatures.band[me] = band;
  if (creatures.role[me] === Role.Member && world.bands.lead[band] === NOBODY) world.bands.lead[band] = me;
}

/** A carcass keeps its band's colours, so `band` itself is left to the caller. */
function leaveBand(world: World, me: Creature, why: string): void {
  const { band, orders } = world.creatures;
  if (orders[me] === NONE) return;
  endAllOrders(world, orders[me], 'failed', why);
  releaseOrderEntry(world, me);

  if (band[me] === NONE || world.bands.lead[band[me]] !== me) return;
  world.bands.lead[band[me]] = membersOfBand(world, band[me])[0] ?? NOBODY;
}

/** Takes it out of its band, and gives up its route. */
export function releaseEntries(world: World, me: Creature, why: string): void {
  leaveBand(world, me, why);
  releaseRoute(world, me);
}

/** It writes only its own row, so a phase may call it. */
export function forgetRole(world: World, me: Creature): void {
  const { creatures } = world;
  for (const name of IN_MIND) creatures[name][me] = NOBODY;
  creatures.flags[me] &= OF_THE_BODY;
  creatures.sneak[me] = Sneak.Off;
  creatures.threatSeenAt[me] = NEVER;
  creatures.fleeUntil[me] = NEVER;
  creatures.roleUntil[me] = 0;
  creatures.demandedOf[me] = NONE;
  creatures.tameness[me] = 0;
}

/** For a creature that has no role yet, or has dropped it. The caller puts it in a herd and in the index. */
export function takeRole(world: World, me: Creature, role: Role, band: number): void {
  const { creatures, settings } = world;
  creatures.role[me] = role;
  creatures.brain[me] =
    role === Role.Wild ? world.species.brain[creatures.species[me]] : world.rulebook.brainOfRole[role];
  creatures.band[me] = NONE;

  creatures.flags[me] |= Flag.Holds;
  lookNow(world, me);
  wakeToMove(world, me);
  creatures.grazePhase[me] = Action.Stand;
  if (role === Role.Warrior) creatures.roleUntil[me] = world.tick + settings.hireTime;
  if (role === Role.Subdued) creatures.roleUntil[me] = world.tick + settings.subduedTime;
  if (band !== NONE) joinBand(world, me, band);
  else if (role === Role.Avatar) claimOrderEntry(world, me);
  if (role !== Role.Wild) claimRoute(world, me);
}

export function changeRole(world: World, me: Creature, role: Role, band = NONE, owner = NOBODY): void {
  const { creatures } = world;
  const wasStill = creatures.brain[me] === world.rulebook.stillBrain;
  wakeWatchersOf(world, me);
  leaveHerd(world, me);
  releaseEntries(world, me, 'left');
  forgetRole(world, me);
  takeRole(world, me, role, band);
  setOwner(world, me, owner);
  // What it decided in its old role would otherwise be carried out in this tick.
  stand(world, me, creatures.rule[me]);
  if (wasStill && band === NONE && role !== Role.Captured) creatures.brain[me] = world.rulebook.stillBrain;
  if (goesInHerds(role)) createHerd(world, [me]);
  updateInIndex(world, me, kindOf(world, me));
  world.events?.push({ kind: 'role', ...eventAbout(world, me), role: ROLE_NAMES[role] });
}

/** A warrior's pay ends, a subdued animal comes round, and a thief's patience, or its spending money, runs out. */
export function expireRole(world: World, me: Creature): void {
  const { role, flags, roleUntil } = world.creatures;
  if (roleUntil[me] === 0 || world.tick < roleUntil[me]) return;
  if (role[me] === Role.Warrior) changeRole(world, me, Role.Neutral);
  else if (role[me] === Role.Subdued) changeRole(world, me, Role.Wild);
  else if ((flags[me] & Flag.Paid) === 0) changeRole(world, me, Role.Hostile);
  else {
    flags[me] &= ~Flag.Paid;
    roleUntil[me] = 0;
  }
}

export function makeDemand(world: World, thief: Creature, lead: Creature): void {
  const { id, band, roleUntil, demandedOf } = world.creatures;
  roleUntil[thief] = world.tick + world.settings.demandTime;
  demandedOf[thief] = band[lead];
  world.events?.push({
    kind: 'demanded',
    ...eventAbout(world, lead),
    by: id[thief],
    band: nameOfBand(world, band[lead]),
  });
}
