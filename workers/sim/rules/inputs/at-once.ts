/** Serial. The orders that are the whole band's business, and take no time. Each returns those who did it. */

import { rowsAround } from '../../engine/space/nearby.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { Kind } from '../perception/kinds.ts';
import { changeRole } from '../population/roles.ts';
import { Flag, Life, Role } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import type { World } from '../state/world.ts';
import { addressees, closestKnown, isInParty, namedTarget } from './addressing.ts';
import { release, standDown } from './commands.ts';
import { isRejection, type OrderInput, type Rejection, reject } from './inputs.ts';

function answerThief(world: World, order: OrderInput, party: Creature[]): Creature[] | Rejection {
  const { creatures, bands, settings } = world;
  const lead = bands.lead[order.band];
  const isWaiting = (other: Creature) =>
    creatures.life[other] === Life.Alive && creatures.demandedOf[other] === order.band;
  const at = { x: creatures.x[lead], z: creatures.z[lead] };
  const thief =
    order.target === undefined
      ? closestKnown(world, order, at, settings.sightRange, isWaiting)
      : namedTarget(world, order, order.target);
  if (isRejection(thief)) return thief;
  if (thief === NOBODY || !isWaiting(thief))
    return reject('no-demand', 'No thief is waiting for an answer from this band.');
  if (order.activity === 'refuse') changeRole(world, thief, Role.Hostile);
  else {
    bands.meat[order.band] = 0;
    creatures.flags[thief] |= Flag.Paid;
    creatures.demandedOf[thief] = NONE;
    creatures.roleUntil[thief] = world.tick + settings.paidTime;
  }
  return party.includes(lead) ? [lead] : party.slice(0, 1);
}

/** Ties up the captives that they lead, or the one named, where those stand. */
function stake(world: World, order: OrderInput, party: Creature[]): Creature[] | Rejection {
  const { owner, role, x, z } = world.creatures;
  const named = order.target === undefined ? null : namedTarget(world, order, order.target);
  if (isRejection(named)) return named;
  const leaders = party.filter((me) => {
    const led = rowsAround(world, x[me], z[me], world.settings.sightRange, Kind.WithRole).filter(
      (other) => role[other] === Role.Captured && owner[other] === me && (named === null || named === other),
    );
    for (const captive of led) owner[captive] = NOBODY;
    return led.length > 0;
  });
  return leaders.length > 0 ? leaders : reject('no-captive', 'None of them is leading such a captive.');
}

function switchLead(world: World, order: OrderInput, party: Creature[]): Creature[] | Rejection {
  const chosen =
    order.target === undefined
      ? party
      : addressees(world, { ...order, to: [order.target] }, (me) => isInParty(world, me));
  if (isRejection(chosen)) return chosen;
  if (chosen.length !== 1 || world.creatures.role[chosen[0]] !== Role.Member)
    return reject('needs-member', 'Name one band member, in "to", to be the lead.');
  world.bands.lead[order.band] = chosen[0];
  return chosen;
}

function forEveryone(deed: (world: World, me: Creature) => void) {
  return (world: World, _: OrderInput, party: Creature[]) => {
    for (const me of party) deed(world, me);
    return party;
  };
}

/** By order, or by activity. */
export const AT_ONCE = new Map([
  ['signal', forEveryone(release)],
  ['as-you-were', forEveryone(standDown)],
  ['lead', switchLead],
  ['give', answerThief],
  ['refuse', answerThief],
  ['stake', stake],
] as [string, typeof stake][]);
