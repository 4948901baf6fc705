/**
 * Takes the steps that were allowed, and charges for them.
 * Reads no other creature. Writes its own rows, and the lists of crossings, of intents and of those due to `live`.
 */

import { clearBatches, deal, dealt, endOf, oneIfAny, startOf } from '../../engine/jobs/batches.ts';
import { preloadColumn, preloadHaste, preloadLand } from '../../engine/jobs/prefetch.ts';
import { angleBetween } from '../../engine/math/angles.ts';
import { clamp, lengthOf, TICKS_PER_SECOND } from '../../engine/math/units.ts';
import { groundAt } from '../../engine/terrain/height.ts';
import { rot, upkeep } from '../life/upkeep.ts';
import { Action, Brain, Flag, Life, Posture, Step } from '../state/codes.ts';
import type { Creature } from '../state/creatures.ts';
import { CELL_SHIFT } from '../state/layout.ts';
import type { World } from '../state/world.ts';
import { findFooting } from './falling.ts';
import { effortOf, tire } from './fatigue.ts';
import { isHasteNear } from './haste.ts';
import { useRoom } from './neighbours.ts';

const enum Batch {
  Standing,
  Stepping,
  Flying,
  OnItsBeat,
  OffItsBeat,
}

export function settle(world: World, range: number): void {
  const { life, beat, heading, nextHeading, flags, stepX, stepZ } = world.creatures;
  const beatNow = world.tick % TICKS_PER_SECOND;
  preloadHaste(world, range);
  preloadColumn(world, range, world.creatures.x);
  preloadColumn(world, range, world.creatures.z);
  preloadColumn(world, range, world.creatures.pace);
  preloadColumn(world, range, world.creatures.fatigue);
  preloadColumn(world, range, world.creatures.bodyRoom);
  preloadColumn(world, range, world.creatures.step);
  preloadColumn(world, range, world.creatures.action);
  preloadColumn(world, range, world.creatures.gait);
  clearBatches();
  for (let me = world.ranges.from[range], end = world.ranges.to[range]; me < end; me++) {
    if (life[me] !== Life.Alive) {
      if (life[me] === Life.Carcass && beat[me] === beatNow) rot(world, me);
      continue;
    }
    heading[me] = nextHeading[me];
    deal((flags[me] & Flag.Flies) !== 0 ? Batch.Flying : oneIfAny(stepX[me] | stepZ[me]), me);
    deal(Batch.OnItsBeat + oneIfAny(beat[me] ^ beatNow), me);
  }
  for (let batch = Batch.Standing; batch <= Batch.Stepping; batch++)
    for (let place = startOf(batch), end = endOf(batch); place < end; place++) settleWalker(world, dealt[place]);
  preloadLand(world, Batch.Flying);
  for (let place = startOf(Batch.Flying), end = endOf(Batch.Flying); place < end; place++) {
    settleFlier(world, dealt[place]);
    countRecovery(world, dealt[place]);
  }
  for (let place = startOf(Batch.OnItsBeat), end = endOf(Batch.OnItsBeat); place < end; place++)
    upkeep(world, dealt[place]);
}

function settleWalker(world: World, me: Creature): void {
  const { stepX, stepZ, step, pace, lift, groundRoom, posture } = world.creatures;
  // By as much as a neighbour may have come toward it.
  useRoom(world, me, isHasteNear(world, me) ? world.totals.fastestStep[0] : world.totals.calmStep[0]);
  if ((stepX[me] | stepZ[me]) !== 0 && step[me] < Step.Halted) {
    move(world, me);
    tire(world, me, step[me] === Step.Eased ? 0 : effortOf(world, me));
  } else {
    pace[me] = 0;
    tire(world, me, -world.settings.standRecovery);
  }
  // With room to every wall, it is on the ground or on its way down.
  const mayChangeLevel = world.terrain.walls.all.length > 0 && ((pace[me] > 0 && groundRoom[me] <= 0) || lift[me] > 0);
  if (mayChangeLevel && posture[me] === Posture.OnFoot) findFooting(world, me);
  countRecovery(world, me);
}

/** It gets its breath back only on the ground. */
function settleFlier(world: World, me: Creature): void {
  const { x, z, lift, nextLift, climb, posture, step, brain } = world.creatures;
  const { terrain, settings } = world;
  if (nextLift[me] > lift[me]) posture[me] = Posture.Airborne;
  if (posture[me] !== Posture.Airborne || brain[me] === Brain.Still) {
    world.creatures.pace[me] = 0;
    climb[me] = 0;
    tire(world, me, -settings.standRecovery);
    return;
  }
  const before = groundAt(terrain, x[me], z[me]) + lift[me];
  move(world, me);
  lift[me] = nextLift[me];
  climb[me] = clamp(groundAt(terrain, x[me], z[me]) + lift[me] - before, -0x7fff, 0x7fff);
  if (step[me] === Step.Landed) posture[me] = Posture.OnFoot;
  tire(world, me, effortOf(world, me));
}

function move(world: World, me: Creature): void {
  const { x, z, stepX, stepZ, pace } = world.creatures;
  const toX = x[me] + stepX[me];
  const toZ = z[me] + stepZ[me];
  if (((toX ^ x[me]) | (toZ ^ z[me])) >> CELL_SHIFT !== 0) {
    world.lists.crossings[Atomics.add(world.totals.crossings, 0, 1)] = me;
  }
  x[me] = toX;
  z[me] = toZ;
  pace[me] = lengthOf(stepX[me], stepZ[me]);
}

/** Only ticks of going count, not those of turning. Being stopped short counts too, so that recovery always ends. */
function countRecovery(world: World, me: Creature): void {
  if (world.creatures.action[me] !== Action.Recover) return;
  const { heading, recoverHeading, recoverLeft, flags, pace } = world.creatures;
  if (pace[me] === 0 && angleBetween(heading[me], recoverHeading[me]) > world.settings.facing) {
    if ((flags[me] & Flag.Avoiding) === 0) return;
  }
  if (--recoverLeft[me] === 0) flags[me] &= ~Flag.Recovering;
}
