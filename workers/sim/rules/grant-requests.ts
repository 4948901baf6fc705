import { updateOwner } from './bands/allies.ts';
import { completeActivity } from './bands/tasks.ts';
import { removeCarcass } from './combat/death.ts';
import { raiseAlarm } from './herds/alarm.ts';
import { grazeHerd, mergeHerd, splitHerds, stray } from './herds/changes.ts';
import { leaveHerd } from './herds/herds.ts';
import { giveBirth } from './life/birth.ts';
import { isAlive } from './perception/sides.ts';
import { changeWayOfLife } from './population/people.ts';
import { changeRole, expireRole, makeDemand } from './population/roles.ts';
import { claimTemporaryRoute } from './routing/entries.ts';
import { RequestKind, takeRequests } from './state/requests.ts';
import { Life, Role } from './state/tables/codes.ts';
import type { World } from './state/world.ts';

/** Serial. Grants the last tick's requests, kind by kind and in id order. An earlier one may have made a later one void. */
export function grantRequests(world: World): void {
  if (world.totals.requests[0] === 0) return;
  const living = (kind: RequestKind) => takeRequests(world, kind).filter(({ creature }) => isAlive(world, creature));
  for (const { creature } of takeRequests(world, RequestKind.LeaveHerd)) leaveHerd(world, creature);
  for (const { creature } of living(RequestKind.FindOwner)) updateOwner(world, creature);
  for (const { creature } of living(RequestKind.Route)) claimTemporaryRoute(world, creature);
  for (const { creature, x, z } of living(RequestKind.Alarm)) raiseAlarm(world, creature, x, z);
  for (const { creature, x, z } of living(RequestKind.Breed)) giveBirth(world, creature, x, z);
  for (const { creature } of living(RequestKind.Graze)) grazeHerd(world, creature);
  splitHerds(world, living(RequestKind.Split));
  for (const { creature } of living(RequestKind.Stray)) stray(world, creature);
  for (const { creature, subject } of living(RequestKind.Merge)) mergeHerd(world, creature, subject);
  for (const { creature, subject } of living(RequestKind.Demand)) makeDemand(world, creature, subject);
  for (const { creature } of living(RequestKind.Complete)) completeActivity(world, creature);
  for (const { creature } of living(RequestKind.ExpireRole)) expireRole(world, creature);
  for (const { creature } of living(RequestKind.ChangeWay)) changeWayOfLife(world, creature);
  for (const { creature } of living(RequestKind.Subdue)) changeRole(world, creature, Role.Subdued);
  for (const { creature } of takeRequests(world, RequestKind.Remove))
    if (world.creatures.life[creature] === Life.Carcass) removeCarcass(world, creature);
}
