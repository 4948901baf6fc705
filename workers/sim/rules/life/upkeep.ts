import { FAR, scaled, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { NONE } from '../../engine/tables/table.ts';
import { isInCamp } from '../bands/camp.ts';
import { huntsForItself } from '../perception/sides.ts';
import { lookNow, wakeToMove } from '../state/due.ts';
import { shelterNear } from '../state/lookup.ts';
import { addRequest, RequestKind } from '../state/requests.ts';
import { Action, Flag, Gait, Role } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { isYoung, wholeHitPoints } from './age.ts';
import { lifeTicks } from './calendar.ts';

/** Part of `settle`: the slow bookkeeping that each creature does once a second, on its own beat. */

/** This second's part of `amount` spread evenly over `ticks`. The parts add up exactly, however small they are. */
function partOf(world: World, amount: number, ticks: number): number {
  const before = world.tick % ticks;
  return (Math.floor((amount * (before + TICKS_PER_SECOND)) / ticks) - Math.floor((amount * before) / ticks)) | 0;
}

function isDueToLive(world: World, me: Creature): boolean {
  return (world.tick + (world.creatures.idHash[me] >>> 8)) % lifeTicks(world) < TICKS_PER_SECOND;
}

function healTimeOf(world: World, me: Creature): number {
  const { action, gait, orders } = world.creatures;
  const { healTime, shelterHealTime, leanToHealTime } = world.settings;
  if (action[me] !== Action.Shelter || gait[me] !== Gait.Stand) return healTime;
  return shelterNear(world, world.orders.x[orders[me]], world.orders.z[orders[me]], 0) === NONE
    ? leanToHealTime
    : shelterHealTime;
}

/** A band's side heals fast in its camp, and its members slowly when they are hungry. */
function healingOf(world: World, me: Creature, whole: number): number {
  const { band, role, x, z } = world.creatures;
  const time = healTimeOf(world, me);
  if (band[me] === NONE) return partOf(world, whole, time);
  const { campHealTime, hungryHealing } = world.settings;
  const isHungry = role[me] === Role.Member && world.bands.isHungry[band[me]] === 1;
  const isHome = isInCamp(world, band[me], x[me], z[me]);
  return partOf(world, isHungry ? scaled(whole, hungryHealing) : whole, isHome ? Math.min(time, campHealTime) : time);
}

export function upkeep(world: World, me: Creature): void {
  const { species, hitPoints, hunger, flags, roleUntil, surprisedAt } = world.creatures;
  const whole = wholeHitPoints(world, me);
  if (hitPoints[me] < whole && world.tick - world.creatures.hurtAt[me] > world.settings.hurtMemory) {
    hitPoints[me] = Math.min(whole, hitPoints[me] + healingOf(world, me, whole));
  }
  if (world.creatures.role[me] !== Role.Wild && roleUntil[me] !== 0 && world.tick >= roleUntil[me])
    addRequest(world, RequestKind.ExpireRole, me);
  if ((flags[me] & Flag.Surprised) !== 0 && world.tick - surprisedAt[me] >= world.settings.surpriseTime)
    flags[me] &= ~Flag.Surprised;
  if (
    (flags[me] & Flag.Squeezing) !== 0 &&
    world.tick - world.creatures.overlappedAt[me] > world.settings.squeezeTime
  ) {
    // It may have been left overlapping.
    world.creatures.overlappedAt[me] = world.tick;
    flags[me] = (flags[me] & ~Flag.Squeezing) | Flag.Crowded;
    wakeToMove(world, me);
  }
  const { ecology } = world.plan;
  if (ecology !== undefined && isDueToLive(world, me)) world.lists.due[Atomics.add(world.totals.due, 0, 1)] = me;
  // The young are fed by their elders.
  if (!huntsForItself(world, me) || isYoung(world, me)) return;
  const hungryAfter = world.species.hungryAfter[species[me]];
  const canStarve = ecology !== undefined && world.creatures.herd[me] !== NONE;
  hunger[me] = Math.min(canStarve ? FAR : hungryAfter, hunger[me] + TICKS_PER_SECOND);
  if (hunger[me] >= hungryAfter && (flags[me] & Flag.Hunting) === 0) {
    flags[me] |= Flag.Hunting;
    lookNow(world, me);
  }
}

export function rot(world: World, me: Creature): void {
  const { meat, species } = world.creatures;
  meat[me] -= partOf(world, world.species.meat[species[me]], world.settings.rotTime);
  if (meat[me] <= 0) addRequest(world, RequestKind.Remove, me);
}
