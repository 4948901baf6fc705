import { eastOf, headingOf, QUARTER_TURN, southOf } from '../../engine/math/angles.ts';
import { FAR, lengthOf, scaled, TICKS_PER_SECOND, WHOLE } from '../../engine/math/units.ts';
import { rowsAround } from '../../engine/space/nearby.ts';
import { deepFrozen } from '../../engine/tables/codes.ts';
import { NOBODY, NONE } from '../../engine/tables/table.ts';
import { roomToEdge } from '../../engine/terrain/footing.ts';
import { isLineClear } from '../../engine/terrain/sight-line.ts';
import { gravityOf } from '../movement/speeds.ts';
import { contactRangeOf, distanceTo, headingToward, isCloser, radiusOf } from '../perception/distances.ts';
import { Kind } from '../perception/kinds.ts';
import { areAllies, isLeftAlone } from '../perception/sides.ts';
import { heightOf } from '../perception/sight.ts';
import type { Phase } from '../state/phase.ts';
import { type FiledRequest, RequestKind, takeRequests } from '../state/requests.ts';
import { Purpose, roll } from '../state/roll.ts';
import type { Creature } from '../state/tables/creatures.ts';
import { MISSILE_COLUMNS } from '../state/tables/side-tables.ts';
import type { World } from '../state/world.ts';
import { CHEST, heightAt, SHOULDER } from './line-of-fire.ts';
import { damageOf, speedOf } from './weapons.ts';
import { addHit } from './wounds.ts';

/** A body stands this much taller than its eyes, as a share. */
const STATURE = 1150;
/** One that has hit nothing by now has gone over a cliff, and is forgotten. */
const MAX_FLIGHT = 5 * TICKS_PER_SECOND;

const COLUMN_NAMES = Object.keys(MISSILE_COLUMNS) as (keyof typeof MISSILE_COLUMNS)[];

/** It is aimed at where the quarry will be if that keeps its course, with an error that is more often small than large. */
function launch(world: World, { creature: thrower, subject: foe, x: weapon, z: fromHiding }: FiledRequest): void {
  const { x, z, heading, pace } = world.creatures;
  const { missiles, settings } = world;

  const right = headingToward(world, thrower, foe) + QUARTER_TURN;
  const fromX = x[thrower] + eastOf(right, radiusOf(world, thrower) - 1);
  const fromZ = z[thrower] + southOf(right, radiusOf(world, thrower) - 1);
  const fromY = heightAt(world, thrower, SHOULDER);
  const speed = speedOf(world, weapon);
  let [dx, dz, ticks] = [0, 0, 0];
  for (let guess = 0; guess < 3; guess++) {
    dx = x[foe] + eastOf(heading[foe], pace[foe] * ticks) - fromX;
    dz = z[foe] + southOf(heading[foe], pace[foe] * ticks) - fromZ;
    ticks = Math.max(1, Math.round(lengthOf(dx, dz) / speed));
  }
  const error =
    roll(world, thrower, Purpose.AimLeft, settings.throwError + 1) -
    roll(world, thrower, Purpose.AimRight, settings.throwError + 1);
  const course = headingOf(dx, dz) + error;
  const step = Math.round(lengthOf(dx, dz) / ticks);
  if (world.totals.missiles[0] === missiles.x.length) return;
  const missile = world.totals.missiles[0]++;
  missiles.shooter[missile] = thrower;
  missiles.weapon[missile] = weapon;
  missiles.damage[missile] = damageOf(world, thrower, weapon);
  missiles.fromHiding[missile] = fromHiding;
  missiles.thrownAt[missile] = world.tick;
  missiles.x[missile] = fromX;
  missiles.y[missile] = fromY;
  missiles.z[missile] = fromZ;
  missiles.speedX[missile] = eastOf(course, step);
  missiles.speedZ[missile] = southOf(course, step);
  missiles.speedY[missile] = Math.round(
    (heightAt(world, foe, CHEST) - fromY) / ticks + (gravityOf(world) * (ticks - 1)) / 2,
  );
}

/** Where along its step, from 0 to WHOLE, the missile enters that body. Over WHOLE if it does not. */
function entryInto(world: World, missile: number, body: Creature): number {
  const { x, y, z, speedX, speedY, speedZ } = world.missiles;
  const dx = world.creatures.x[body] - x[missile];
  const dz = world.creatures.z[body] - z[missile];
  const radius = radiusOf(world, body);
  const run = Math.max(1, speedX[missile] * speedX[missile] + speedZ[missile] * speedZ[missile]);
  const nearest = (dx * speedX[missile] + dz * speedZ[missile]) / run;
  const inside = radius * radius - (dx * dx + dz * dz - nearest * nearest * run);
  if (inside < 0) return FAR;
  const enter = Math.max(0, nearest - Math.sqrt(inside / run));
  const leave = Math.min(1, nearest + Math.sqrt(inside / run));
  const lowest = y[missile] + Math.min(speedY[missile] * enter, speedY[missile] * leave);
  const highest = y[missile] + Math.max(speedY[missile] * enter, speedY[missile] * leave);
  const isLevel = lowest <= heightAt(world, body, STATURE) && highest >= heightOf(world, body);
  return enter <= leave && isLevel ? Math.floor(enter * WHOLE) : FAR;
}

/** Returns whether it flies on. It stops at a friend's body too, but does a friend no harm. */
function fly(world: World, missile: number): boolean {
  const { x, y, z, speedX, speedY, speedZ, shooter, weapon, damage, fromHiding, thrownAt } = world.missiles;
  if (
    shooter[missile] !== NOBODY &&
    distanceTo(world, shooter[missile], x[missile], z[missile]) > contactRangeOf(world.settings)
  )
    shooter[missile] = NOBODY;
  const thrower = shooter[missile];
  const range = lengthOf(speedX[missile], speedZ[missile]) + world.totals.widestRadius[0];
  let [victim, first] = [NOBODY, WHOLE + 1];
  for (const body of rowsAround(world, x[missile], z[missile], range, Kind.Living)) {
    const entry = body === thrower ? FAR : entryInto(world, missile, body);
    if (entry <= WHOLE && isCloser(world, body, entry, victim, first)) [victim, first] = [body, entry];
  }
  const share = Math.min(first, WHOLE);
  const [toX, toY, toZ] = [
    x[missile] + scaled(speedX[missile], share),
    y[missile] + scaled(speedY[missile], share),
    z[missile] + scaled(speedZ[missile], share),
  ];
  if (
    !isLineClear(world.terrain, x[missile], y[missile], z[missile], toX, toY, toZ, true) ||
    roomToEdge(world.terrain, toX, toZ) < 0
  )
    return false;
  if (victim !== NOBODY) {
    const isSpared = thrower !== NOBODY && isSparedBy(world, thrower, victim);
    if (!isSpared)
      addHit(world, victim, {
        flight: world.tick - thrownAt[missile],
        by: thrower,
        weapon: weapon[missile],
        damage: damage[missile],
        fromHiding: fromHiding[missile] === 1,
      });
    return false;
  }
  [x[missile], y[missile], z[missile]] = [toX, toY, toZ];
  speedY[missile] -= gravityOf(world);
  return world.tick - thrownAt[missile] < MAX_FLIGHT;
}

/** A stray throw starts no fight between friends, or between bands where `pvp` is off. */
function isSparedBy(world: World, thrower: Creature, victim: Creature): boolean {
  const { band } = world.creatures;
  const areBandsAtPeace = band[thrower] !== NONE && band[victim] !== NONE && !world.bandRules.pvp;
  return areBandsAtPeace || areAllies(world, thrower, victim) || isLeftAlone(world, victim);
}

const MISSILES_PER_JOB = 64;

/** Flies each missile on, and turns its hit into a wound. */
export const moveMissiles: Phase = deepFrozen({
  name: 'moveMissiles',
  isCompiled: false,
  reads: ['x', 'z', 'lift', 'heading', 'pace', 'posture', 'role', 'flags', 'hurtAt', 'target', 'owner', 'ownerRole'],
  writes: ['missiles'],
  range: ({ contact, missile, body }) => contact + 2 * (missile + body),
  count: (world) => Math.ceil(world.totals.missiles[0] / MISSILES_PER_JOB),
  run(world, job) {
    const end = Math.min(world.totals.missiles[0], (job + 1) * MISSILES_PER_JOB);
    for (let missile = job * MISSILES_PER_JOB; missile < end; missile++)
      world.missiles.isSpent[missile] = fly(world, missile) ? 0 : 1;
  },
});

/** Serial. Drops the missiles that have come down, and adds this tick's throws while there is room. */
export function launchMissiles(world: World): void {
  const { missiles, totals } = world;
  let kept = 0;
  for (let missile = 0; missile < totals.missiles[0]; missile++) {
    if (missiles.isSpent[missile] === 1) continue;
    if (kept !== missile) for (const name of COLUMN_NAMES) missiles[name][kept] = missiles[name][missile];
    kept++;
  }
  totals.missiles[0] = kept;
  for (const request of takeRequests(world, RequestKind.Throw)) launch(world, request);
}
