import { TURN, turnBetween } from '../../engine/math/angles.ts';
import { clamp } from '../../engine/math/units.ts';
import type { Creature } from '../state/tables/creatures.ts';
import type { World } from '../state/world.ts';

/** Proposes a heading as far toward `course` as it can turn in a tick, the short way round, and returns it. */
export function turnToward(world: World, me: Creature, course: number): number {
  const { heading, nextHeading, species } = world.creatures;
  const rate = world.species.turnRate[species[me]];
  const next = (heading[me] + clamp(turnBetween(heading[me], course), -rate, rate)) & (TURN - 1);
  nextHeading[me] = next;
  return next;
}
