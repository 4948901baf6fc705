import { angleBetween } from '../../engine/math/angles.ts';
import { clamp, lengthOf } from '../../engine/math/units.ts';
import { addCrossings, reindexJobs, removeCrossings } from '../../engine/space/reindex.ts';
import { CELL_SHIFT } from '../../engine/space/space.ts';
import { deepFrozen } from '../../engine/tables/codes.ts';
import { isAvatar, keepsPace } from '../game/avatars.ts';
import { rot, upkeep } from '../life/upkeep.ts';
import { hasFlag, isAlive, traitsOf } from '../perception/sides.ts';
import { heightOf } from '../perception/sight.ts';
import { wakeToThink } from '../state/due.ts';
import { defineRowPhase, type Phase } from '../state/phase.ts';
import { Action, Flag, Life, Posture, Step } from '../state/tables/codes.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';
import { coast } from './coasting.ts';
import { climbDown, findFooting } from './falling.ts';
import { longestStepNear } from './fast-movers.ts';
import { effortOf, tire } from './fatigue.ts';
import { isCruising } from './flight.ts';
import { useRoom } from './neighbours.ts';

/** Takes the steps that were allowed, and charges for them. */
export const settle = defineRowPhase({
  name: 'settle',
  reads: [],
  writes: [
    'x',
    'z',
    'lift',
    'climb',
    'posture',
    'heading',
    'pace',
    'fatigue',
    'flags',
    'recoverLeft',
    'hitPoints',
    'hunger',
    'meat',
    'lookAt',
    'overlappedAt',
  ],
  range: () => 0,
  due: 'moveIn',
  skipBlock: coast,
  only: isAlive,
  each(world, me) {
    world.creatures.heading[me] = world.creatures.nextHeading[me];
    if (hasFlag(world, me, Flag.Flies)) settleFlier(world, me);
    else settleWalker(world, me);
    countRecovery(world, me);
    if (hasFlag(world, me, Flag.Balked | Flag.Recovering) || world.creatures.step[me] === Step.Landed)
      wakeToThink(world, me);
  },
  onBeat(world, me) {
    if (isAlive(world, me)) upkeep(world, me);
    else if (world.creatures.life[me] === Life.Carcass) rot(world, me);
  },
});

/** The index is updated in two steps, because a row may leave one job's strip for another's. */
const REINDEX = { isCompiled: true, reads: ['x', 'z'] as const, writes: [], range: () => 0, count: reindexJobs };
export const leaveCells: Phase = deepFrozen({ ...REINDEX, name: 'leaveCells', run: removeCrossings });
export const enterCells: Phase = deepFrozen({ ...REINDEX, name: 'enterCells', run: addCrossings });

function settleWalker(world: World, me: Creature): void {
  const { stepX, stepZ, step, pace, lift, groundRoom, posture } = world.creatures;
  // By as much as a neighbour may have come toward it.
  useRoom(world, me, longestStepNear(world, me));
  if ((stepX[me] | stepZ[me]) !== 0 && step[me] < Step.Halted) {
    move(world, me);
    tire(world, me, step[me] === Step.Eased ? 0 : effortOf(world, me));
  } else {
    if (pace[me] > 0 && !(isAvatar(world, me) && keepsPace(world, me))) pace[me] = 0;
    tire(world, me, -world.settings.standRecovery);
  }
  // With room to every wall, it is on the ground or on its way down.
  const mayChangeLevel = world.terrain.walls.mayHaveAny() && ((pace[me] > 0 && groundRoom[me] <= 0) || lift[me] > 0);
  if (mayChangeLevel && posture[me] === Posture.OnFoot) findFooting(world, me);
  if (posture[me] === Posture.UpTree) climbDown(world, me);
}

/** It gets its breath back only on the ground. */
function settleFlier(world: World, me: Creature): void {
  const { lift, nextLift, climb, posture, step } = world.creatures;
  if (nextLift[me] > lift[me]) posture[me] = Posture.Airborne;
  if (posture[me] !== Posture.Airborne || traitsOf(world, me).isStill) {
    world.creatures.pace[me] = 0;
    climb[me] = 0;
    tire(world, me, -world.settings.standRecovery);
    return;
  }
  const keepsHeight = nextLift[me] === lift[me] && isCruising(world, me);
  const before = keepsHeight ? 0 : heightOf(world, me);
  move(world, me);
  lift[me] = nextLift[me];
  climb[me] = keepsHeight ? 0 : clamp(heightOf(world, me) - before, -0x7fff, 0x7fff);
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
